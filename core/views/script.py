"""A game as a script that plays it again."""

from fizzle.core.model.record import Record
from fizzle.core.model.standard import STANDARD
from fizzle.core.rules.house_rules import rule_lines


def as_script(name: str, record: Record) -> str:
    """Every line of the record, so that what was undone or fixed is there again too."""
    lines = [
        f"# Fizzle game: {name}",
        *rule_lines(STANDARD, record.first_rules),
        *(each.text for each in record.entries),
    ]
    return "".join(f"{line}\n" for line in lines)
