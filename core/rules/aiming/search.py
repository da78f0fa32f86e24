"""The search behind `aim`, for one missile or several, which can be advanced a little at a time. See `ranking`."""

from collections.abc import Iterator, Sequence

from fizzle.core.commands.missiles import Launch
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.aiming.blast_map import BlastMap
from fizzle.core.rules.aiming.ranking import Ranking, Worth
from fizzle.core.rules.aiming.targets import Target, flying_to
from fizzle.core.rules.flight.fratricide import zone_over
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.exposure import Budget, Exposure
from fizzle.core.rules.forecast.plans import known_to
from fizzle.core.rules.forecast.safest_route import problem_of

STEPS_A_MISSILE = 100_000_000
STEPS_IN_ALL = 400_000_000


class AimSearch:
    """Finds the `wanted` best targets for each of one side's launches. It changes nothing, and can be dropped."""

    def __init__(self, game: Game, launches: Sequence[Launch], wanted: int, side: str | None) -> None:
        self.asked_in = game
        self.game = known_to(game, side, *(launch.crawler for launch in launches))
        self.launches = launches
        self.wanted = wanted
        self.side = side
        self.is_finished = False
        self._rankings: list[Ranking] = []
        self._work = self._run()

    def advance(self) -> bool:
        """Do a few milliseconds of work, or plan one hex. Return whether there is more to do."""
        try:
            next(self._work)
        except StopIteration:
            self.is_finished = True
        return not self.is_finished

    def finish(self) -> None:
        while self.advance():
            pass

    @property
    def targets(self) -> list[Target]:
        """The best targets so far, best first. Their figures are always exact."""
        found = (target for ranking in self._rankings for target in ranking.targets)
        return sorted(found, key=lambda target: -target.points.worth)

    @property
    def is_proven(self) -> bool:
        return self.is_finished and all(ranking.is_proven for ranking in self._rankings)

    @property
    def progress(self) -> float:
        """Roughly how much of the work is done, from 0 to 1. It never falls."""
        if self.is_finished:
            return 1.0
        return sum(ranking.progress for ranking in self._rankings) / max(len(self.launches), 1)

    def worths(self, launch: Launch) -> dict[Hex, Worth]:
        for ranking in self._rankings:
            if ranking.launch == launch:
                return ranking.worths.copy()
        return {}

    def _run(self) -> Iterator[None]:
        """Find the best targets for each launch in turn, pausing often. Skip any that fratricide zones shut in.

        They face the same guns and units, so they share one `Exposure` and one `BlastMap`.
        """
        game = self.game
        budget = Budget(0)
        shared: tuple[Exposure, BlastMap] | None = None
        for launch in self.launches:
            start = launch_hex(game, launch)
            exits = [hex_ for hex_ in require_board(game).neighbours(start) if not zone_over(game, hex_)]
            if not exits:
                continue
            flight = flying_to(game, launch, exits[0])
            problem = problem_of(flight)
            if shared is None:
                shared = Exposure(problem, budget), BlastMap(game, self.side)
                yield from shared[1].fill()
            exposure, blasts = shared
            if launch.crawler:
                blasts = blasts.after_launch(start, game.unit(launch.crawler), flight.unit(launch.crawler))
            ranking = Ranking(game, launch, problem, self.wanted, blasts)
            self._rankings.append(ranking)
            budget.left = min(STEPS_A_MISSILE, STEPS_IN_ALL // len(self.launches))
            yield from ranking.run(budget, exposure)


def launch_hex(game: Game, launch: Launch) -> Hex:
    start = launch.start
    if launch.crawler:
        start = game.unit(launch.crawler).hex
    if start is None:
        raise LookupError("the launch has no hex")
    return start
