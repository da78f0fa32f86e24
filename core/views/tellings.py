"""What a line of play has to tell the referee."""

from fizzle.core.model.events.common import DamageLeftToPlayers, Noted, Rolled, Said, Telling
from fizzle.core.model.record import Step
from fizzle.core.model.tables import Rules
from fizzle.core.views.tables.blast_table import damage_table


def tellings(step: Step, rules: Rules | None = None) -> list[Telling]:
    """Return the messages, rolls and notes of one step, in order.

    If `rules` is given, any damage table that the step calls for is included as well.
    """
    told: list[Telling] = []
    for event in step.events:
        if isinstance(event, Said | Rolled):
            told.append(event)
        elif isinstance(event, Noted):
            told.append(Said(f"Note: {event.text}", "note", event.missile))
        elif isinstance(event, DamageLeftToPlayers) and rules:
            told += [Said(line, "aligned") for line in damage_table(rules, event.outcome)]
    return told
