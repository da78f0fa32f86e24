"""The guided game of `fizzle demo`."""

from typing import NamedTuple

from fizzle.core.model.game import Game
from fizzle.core.views.snapshot import snapshot
from fizzle.saves.session import Session

NO_GAMES_IN_THE_DEMO = "The demo leaves saved games alone. `quit`, and run `fizzle` to play a real one."


class Lesson(NamedTuple):
    advice: str
    line: str
    then: tuple[str, ...] = ()
    """Lines that the tour plays itself, once this one is done."""


_SMALL_MAP = (
    "remove gev1 gev2 inf1 inf2 inf3 inf4 inf5 msl1 hwz1",
    "map 9x7 odd",
    "terrain forest 0605 0606",
    "terrain town 0804",
    "side red",
    "unit mcrl 0102",
    "side blue",
    "unit hvy 0605",
    "unit gev 0905 as Scout",
    "unit 2 inf 0804",
)

LESSONS = (
    Lesson("A missile is launched, to fly 9 hexes. Type `l 9`, then Enter. (Enter alone types it for you.)", "l 9"),
    Lesson("Say who shoots, and watch the odds change as you type: `f 2gev 5inf msl hwz`", "f 2gev 5inf msl hwz"),
    Lesson("Type each 2d6 as it falls. You see who gets which: `10 11 9 10 5 3 10 8 4`", "10 11 9 10 5 3 10 8 4"),
    Lesson("Three near misses raised the fizzle number to 6. The missile arrives: `d`", "d"),
    Lesson("Roll 3d6 for the fizzle, and 2d6 for its effect: `6 9`", "6 9"),
    Lesson("Outcomes says what to do; PgDn shows more. Say roll 11 was really a 7: `fix 11 7`", "fix 11 7"),
    Lesson("Now it is a second-stage failure. Any line can be taken back: Ctrl+Z, or `undo`", "undo"),
    Lesson("That is all a game needs. To see what a map adds, end the turn: `turn`", "turn", _SMALL_MAP),
    Lesson(
        "F5 or `show map` opens the map. Lift the GEV in 0905 with Space and drop it on 0705. Or `move Scout 0705`",
        "move Scout 0705",
    ),
    Lesson(
        "Before it flies, see what is at stake: the route, who shoots, the blast. `plan mcrl1 to 0704`",
        "plan mcrl1 to 0704",
    ),
    Lesson("Launch from the crawler. Fizzle works out who can shoot: `l mcrl1 to 0704`", "l mcrl1 to 0704"),
    Lesson("Four shots are lined up. Give their dice: `10 6 7 4`", "10 6 7 4"),
    Lesson("Detonate, and check the units that are listed as within reach: `d`", "d"),
    Lesson("The 3d6 and the 2d6: `4 10`", "4 10"),
    Lesson("Fizzle asks only for the damage dice that it needs: `4 4`", "4 4"),
)


def _position(game: Game) -> object:
    """Return the facts of a game that must match for a lesson to apply, however the referee got there."""
    return snapshot(game), game.missiles


class Tour:
    """The referee's progress through the lessons. One is done when the game reaches its goal, by whatever keys."""

    def __init__(self) -> None:
        self._done = 0
        rehearsal = Session()
        self._starts, self._goals = [], []
        for lesson in LESSONS:
            self._starts.append(_position(rehearsal.game))
            rehearsal.play(lesson.line)
            self._goals.append(_position(rehearsal.game))
            for line in lesson.then:
                rehearsal.play(line)

    def keep_up(self, session: Session, *, has_planned: bool) -> None:
        """Move to the next lesson if this one is done, or back to an earlier one after an undo.

        `has_planned` says that the latest line was a `plan`, which changes nothing in the game.
        """
        now = _position(session.game)
        # A plan changes nothing, so its lesson is done once one is shown, or once the next is.
        if self._is_a_plan() and now == self._goals[self._done + 1]:
            self._done += 1
        if self._done < len(LESSONS) and now == self._goals[self._done] and (has_planned or not self._is_a_plan()):
            for line in LESSONS[self._done].then:
                session.play(line)
            self._done += 1
        elif now in self._starts[: self._done] and self._lesson(session.game) is None:
            self._done = self._starts.index(now)

    def _is_a_plan(self) -> bool:
        return self._done < len(LESSONS) and self._starts[self._done] == self._goals[self._done]

    def _lesson(self, game: Game) -> Lesson | None:
        """Return the current lesson, or None if the tour is over or the game has strayed from it."""
        if self._done < len(LESSONS) and _position(game) == self._starts[self._done]:
            return LESSONS[self._done]
        return None

    def next_line(self, game: Game) -> str:
        lesson = self._lesson(game)
        if lesson is None:
            return ""
        return lesson.line

    def advice(self, game: Game) -> str:
        if self._done == len(LESSONS):
            return "The checklist ends the tour. Play on, or `quit` and run `fizzle` to start a saved game."
        lesson = self._lesson(game)
        if lesson:
            return f"{self._done + 1}/{len(LESSONS)} {lesson.advice}"
        return f"Play on as you like, or rejoin the tour: Ctrl+Z, then `{LESSONS[self._done].line}`"
