"""The record as a Markdown battle report, and as a script that plays it again."""

import re
from collections.abc import Iterator

from fizzle.core.model.events import Rolled, Telling, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.rules.board.terrain import describe_map
from fizzle.core.rules.house_rules import has_house_rules, house_rules
from fizzle.core.views.summary import craters, describe_unit, fate, fizzle_sum
from fizzle.core.views.tellings import tellings
from fizzle.core.wording import counted, listed

# Inline markup, what GitHub would turn into a link or mention, and what would start a list.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=//)|(?<=www)\.|^[-+=]")
_ORDERED_LIST = re.compile(r"^([0-9]+)([.)])")


def as_report(name: str, record: Record) -> str:
    game = record.game
    facts = [counted(game.turn, "turn"), counted(len(game.missiles), "warhead"), counted(game.rolls, "roll")]
    opening = f"{', '.join(facts)}, by {'house' if has_house_rules(game.rules) else 'the standard'} rules."
    opening += f" Sides: {listed(game.sides)}." if game.sides else ""
    opening += f" The map is {describe_map(game.board)}." if game.board else ""
    blocks = [
        f"# Battle report: {escaped(name)}",
        escaped(opening),
        *_overview(game),
        *_section("House rules", house_rules(game.rules)),
        *_turns(record),
        *_section("Losses", [describe_unit(game, unit) for unit in game.units.values() if unit.state != "ready"]),
        *_section("The ground", [line for line in (craters(game), *_scars(game)) if line]),
        *_section("Corrections", list(_corrections(record))),
    ]
    return "\n\n".join(blocks) + "\n"


def escaped(text: str) -> str:
    return _ORDERED_LIST.sub(r"\1\\\2", _MARKUP.sub(lambda match: "\\" + match[0], text))


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)


def _section(title: str, lines: list[str]) -> list[str]:
    return [f"## {title}", _bullets(lines)] if lines else []


def _overview(game: Game) -> list[str]:
    rows = [
        (missile.name, missile.side or "", fate(missile), missile.hex or "", f"{missile.fizzle_number}")
        for missile in game.missiles
    ]
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in rows]
    return (
        ["\n".join(["| Warhead | Side | Fate | Hex | Fizzle number |", "|---|---|---|---|---|", *lines])]
        if rows
        else []
    )


def _turns(record: Record) -> Iterator[str]:
    turns: dict[int, dict[str | None, list[str]]] = {}
    game = Game(record.first_rules)
    for step in record.steps:
        game = fold(game, step.events)
        for telling in filter(_belongs_in_report, tellings(step, game.rules)):
            turns.setdefault(game.turn, {None: []}).setdefault(telling.missile, []).append(_in_words(telling))
    missiles = {missile.name: missile for missile in game.missiles}
    for turn, stories in turns.items():
        yield f"## Turn {turn}"
        for name, lines in stories.items():
            if name:
                missile = missiles[name]
                yield f"### {escaped(name)}: {fate(missile)}"
                if missile.raises:
                    lines.append(f"Fizzle number {missile.fizzle_number}: {fizzle_sum(missile)}.")
            if lines:
                yield _bullets(lines)


def _in_words(telling: Telling) -> str:
    return f"Roll {telling.number}: {telling.account}" if isinstance(telling, Rolled) else telling.text


def _belongs_in_report(telling: Telling) -> bool:
    return telling.tone == "note" or (bool(telling.missile) and telling.tone not in ("aligned", "check", "hint"))


def _scars(game: Game) -> list[str]:
    return [
        f"{hex_}: {ground}"
        for hex_, ground in sorted(game.hexes.items())
        if ground.terrain == "rubble" or ground.damaged or ground.road == "cut"
    ]


def _corrections(record: Record) -> Iterator[str]:
    """Each undo, redo and fix, with the rolls that it took away."""
    for entry, withdrawn in record.corrections:
        kept = {(roll.number, roll.purpose, roll.total) for step in entry.steps for roll in step.rolls}
        gone = [
            roll for step in withdrawn for roll in step.rolls if (roll.number, roll.purpose, roll.total) not in kept
        ]
        yield " ".join(
            [*(said.text for said in entry.said), *(f"Withdrawn: {_in_words(roll)}" for roll in gone)]
        ).replace("`", '"')
