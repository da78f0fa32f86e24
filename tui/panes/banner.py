"""The top line, which names the game, and the demo's coaching below it."""

from rich.cells import cell_len
from rich.segment import Segment

from fizzle.core.rules.house_rules import has_house_rules
from fizzle.tui import ink
from fizzle.tui.ink import Row
from fizzle.tui.panes.pane import Pane


class Banner(Pane):
    def draw(self, width: int, height: int) -> list[Row]:
        desk, game = self.table.desk, self.game
        saved = "saved " if desk.is_saved else "not saved "
        facts = f" {desk.name} · turn {game.turn}" + " · house rules" * has_house_rules(game.rules)
        room = width - cell_len(saved) - len(" Fizzle ")
        return [[Segment(" Fizzle ", ink.BANNER), Segment(ink.fitted(facts, room)), Segment(saved, ink.QUIET)]]


class Coach(Pane):
    def rows_for(self, width: int) -> list[Row]:
        tour = self.table.desk.tour
        return ink.wrapped(tour.advice(self.game), width, ink.STRONG) if tour else []

    def draw(self, width: int, height: int) -> list[Row]:
        return self.rows_for(width)
