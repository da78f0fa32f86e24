"""Rolling the damage dice that `auto` leaves to the app, at the end of whichever line calls for them.

They are a step of their own in that line's entry, such as `roll scenery = 3 6 1`. So `undo` takes them back with the
line, and `fix` and `resume` treat them like any other dice. The entry's text ends with their faces, as in
`d 12 [app rolled 361]`, so that an exported script plays the same with any seed.

During a mending, a roll whose die is among those set aside takes that die. Only new rolls get new dice.
"""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.missiles import Roll, with_dice
from fizzle.core.corrections.purposes import purpose_of_a_die
from fizzle.core.corrections.replaying import play_again, with_marks
from fizzle.core.language.printer import write
from fizzle.core.model.events.common import Die, Purpose
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.model.set_aside import LeftOut, Throw
from fizzle.core.rules.blast.auto import is_left_to_the_app
from fizzle.core.rules.blast.rolls import roll_damage
from fizzle.core.rules.draft import Draft, Roller
from fizzle.core.rules.pending import require
from fizzle.core.rules.rolling import most_app_rolls

_APP_DICE = re.compile(r" \[app rolled ([1-6]+)\]$")


def split_off_app_dice(text: str) -> tuple[str, list[int]]:
    """Return the line without an ending such as `[app rolled 361]`, and the faces in that ending, if any."""
    found = _APP_DICE.search(text)
    if not found:
        return text, []
    return text[: found.start()], [int(face) for face in found[1]]


def _with_app_dice(text: str, faces: Sequence[int]) -> str:
    return f"{text} [app rolled {''.join(map(str, faces))}]"


def is_apps_turn(game: Game) -> bool:
    return bool(game.auto) and any(is_left_to_the_app(game, attack) for attack in game.attacks)


def with_auto_rolls(record: Record, entry: Entry, roller: Roller | None) -> Entry:
    """Return the entry with a last step that makes the damage rolls which the `auto` setting leaves to the app.

    A roll reuses its die from before a `fix`, if it has one. Rolls that would make the line too long go on waiting.
    With no such rolls, or no roller, the same entry is returned.
    """
    if roller is None:
        return entry
    after = record.after(entry)
    game = after.game
    if not is_apps_turn(game):
        return entry
    roll = Roll("scenery") if game.auto == "scenery" else Roll()
    cup = _Cup(roller, after.set_aside if after.awaits_resume else ())
    room = limits.LINE_LENGTH - len(_with_app_dice(entry.text, []))
    throws = _throws(game, cup, min(room, most_app_rolls(write(game, roll), 1)))
    if not throws:
        return entry
    step = with_marks(play_again(game, with_dice(roll, [throw.die for throw in throws])).step, throws)
    command = entry.text
    if cup.new_faces:
        command = _with_app_dice(command, cup.new_faces)
    entry = replace(entry, steps=(*entry.steps, step), command=command)
    if len(cup.new_faces) == len(throws):
        return entry
    left = tuple(line for line in cup.set_aside if line.order or line.throws)
    if entry.action == "fix" and not left:
        # Its one grave message says that lines are set aside, and none are any longer.
        entry = replace(entry, said=tuple(said for said in entry.said if said.tone != "grave"))
    return replace(entry, sets_aside=left, takes_up=len(record.set_aside))


class _Cup:
    """Gives a die for each roll: the one that was thrown for it before a fix, or else a new one."""

    def __init__(self, roller: Roller, set_aside: Sequence[LeftOut]) -> None:
        self.roller = roller
        self.set_aside = list(set_aside)
        self.new_faces: list[int] = []

    def throw_for(self, purpose: Purpose) -> Throw:
        for index, line in enumerate(self.set_aside):
            if purpose.missile in line.missiles:
                break  # From there on, that name is another missile's.
            for position, throw in enumerate(line.throws):
                if throw.purpose == purpose:
                    rest = line.throws[:position] + line.throws[position + 1 :]
                    self.set_aside[index] = replace(line, text="", throws=rest)
                    return throw
        face = self.roller()
        self.new_faces.append(face)
        return Throw(purpose, Die(face, (face,), by_app=True))


def _throws(game: Game, cup: _Cup, most: int) -> list[Throw]:
    """Return a die from `cup` for each damage roll that `auto` leaves to the app, up to `most`.

    They are tried on a draft, as one may make the next needless.
    """
    draft = Draft(game, cup.roller)
    chosen = partial(is_left_to_the_app, game)
    missile = require(game, "auto", "damage").missile
    throws: list[Throw] = []
    while len(throws) < most and is_apps_turn(draft.game):
        attack = next(filter(chosen, draft.game.attacks))
        throws.append(cup.throw_for(purpose_of_a_die(missile, attack)))
        roll_damage(draft, iter([throws[-1].die]), chosen)
    return throws
