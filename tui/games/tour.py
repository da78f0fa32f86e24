"""The guided game of `fizzle demo`."""

from typing import NamedTuple

from fizzle.core.model.game import Game
from fizzle.saves.session import Session

NO_GAMES_IN_THE_DEMO = "The demo has no saved games. Type `quit`, and then run `fizzle` for a real game."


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
    Lesson("Launch a missile at a target 9 hexes away: type `l 9`, then Enter. Or press Enter twice.", "l 9"),
    Lesson("Two GEVs, five squads and two more shoot at it: `f 2gev 5inf msl hwz`", "f 2gev 5inf msl hwz"),
    Lesson("Each rolls 2d6. Type the nine totals, in order: `10 11 9 10 5 3 10 8 4`", "10 11 9 10 5 3 10 8 4"),
    Lesson("Nobody hit it, but three near misses raised its fizzle number to 6. It arrives, so detonate it: `d`", "d"),
    Lesson("Its 3d6 roll is 6, so it fizzles. A 2d6 roll of 9 says how badly. Type both: `6 9`", "6 9"),
    Lesson("The arrows say what to do at the table. Suppose that roll #11 was really a 7: `fix 11 7`", "fix 11 7"),
    Lesson("The ruling has changed to match. To take back any line, press Ctrl+Z or type `undo`", "undo"),
    Lesson("That is all that a game needs. A map is optional. To see one, end the turn: `turn`", "turn", _SMALL_MAP),
    Lesson("F5 shows the map. Tell Fizzle that the GEV named Scout has moved: `move Scout 0705`", "move Scout 0705"),
    Lesson("See what would happen if the crawler, mcrl1, aimed at 0704: `plan mcrl1 to 0704`", "plan mcrl1 to 0704"),
    Lesson("Now launch it. With a map, Fizzle works out who can shoot: `l mcrl1 to 0704`", "l mcrl1 to 0704"),
    Lesson("There are four shots. Type their 2d6 totals: `10 6 7 4`", "10 6 7 4"),
    Lesson("The missile gets through, so detonate it: `d`", "d"),
    Lesson("Type its 3d6 roll, and then the 2d6 for how badly it fizzles: `4 10`", "4 10"),
    Lesson("Compare the list with the table. It is right, so press Enter, which means `confirm`", "confirm"),
    Lesson("Fizzle works out the odds. Type the two damage dice: `4 4`", "4 4"),
)


def _position(game: Game) -> object:
    from fizzle.core.views.snapshot import snapshot  # Only the demo needs it.

    return snapshot(game), game.missiles


class Tour:
    """The referee's progress through the lessons. One is done when the game reaches its goal, by whatever keys."""

    def __init__(self) -> None:
        self._done = 0
        rehearsal = Session()
        self._starts, self._goals = [], []
        for lesson in LESSONS:
            self._starts.append(_position(rehearsal.game))
            rehearsal.play(lesson.line, in_app=True)
            self._goals.append(_position(rehearsal.game))
            for line in lesson.then:
                rehearsal.play(line)

    def keep_up(self, session: Session, *, has_planned: bool) -> None:
        """Move to the next lesson if this one is done, or back to an earlier one after an undo.

        Finishing a lesson plays its `then` lines in the session. `has_planned` says that the latest line was a `plan`,
        which changes nothing in the game.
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
            return "That ends the tour. Play on, or type `quit` and then run `fizzle` for a real game."
        lesson = self._lesson(game)
        if lesson:
            return f"{self._done + 1}/{len(LESSONS)} {lesson.advice}"
        return f"You have left the tour. To rejoin it, undo with Ctrl+Z and type `{LESSONS[self._done].line}`"
