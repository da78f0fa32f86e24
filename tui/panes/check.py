"""The Check pane: the guess that a launch or a blast is about to be ruled on, to be compared with the table."""

from collections.abc import Iterator

from rich.cells import cell_len

from fizzle.core.views.guess import Guess, Stack, guess_of
from fizzle.tui.drawing.layout import Wish
from fizzle.tui.drawing.rows import Row, Span, fitted, width_of, wrapped
from fizzle.tui.drawing.sides import side_style
from fizzle.tui.panes.base.pane import Drawing, Pane
from fizzle.tui.panes.base.view import View

_NARROWEST = 54
_GAP = Span(" · ", "quiet")
_AT_A_LAUNCH = "Right? Roll. If not: `see gev 0712`, `gone 0510`, or list them: `2gev hvy`"


class CheckPane(Pane):
    name, slot = "check", "main"
    _top = 0
    _height = 1
    _rows: list[Row] = []
    _put_away_at = -1
    """How many entries the record had when the referee last put the list of shooters away."""

    @property
    def guess(self) -> Guess | None:
        """The guess, as the line that is being typed would leave it."""
        return guess_of(self.game) and (guess_of(self.outlook) or guess_of(self.game))

    def why_absent(self) -> str | None:
        if guess_of(self.game) is None:
            return "There is nothing to check now. With a map, the list opens at each launch and each blast."
        return None

    @property
    def needs_to_be_seen(self) -> bool:
        return self.is_active or bool(self.game.unchecked) or self._put_away_at != len(self.view.record.entries)

    def update(self, view: View) -> None:
        if view.answered is not self.view.answered:
            self._top = 0
        super().update(view)

    def dismiss(self) -> None:
        self._put_away_at = len(self.view.record.entries)

    def scroll(self, rows: int) -> None:
        self._top = max(0, min(self._top + rows, len(self._rows) - self._height))

    def page(self, direction: int) -> None:
        self.scroll(direction * max(self._height - 1, 1))

    @property
    def is_cut_short(self) -> bool:
        return self._height < len(self._rows)

    @property
    def has_more(self) -> bool:
        return self._top + self._height < len(self._rows)

    def wish(self, width: int) -> Wish:
        guess = guess_of(self.game)  # What is being typed must not shift the screen.
        assert guess
        rows = self._laid_out(guess, width, one_to_a_row=True)
        widest = max((width_of(row) + 1 for row in self._list(guess, width, one_to_a_row=True)), default=0)
        least = len(self._laid_out(guess, width, one_to_a_row=False))
        return Wish(least, len(rows), insists=bool(self.game.unchecked), columns=max(widest, _NARROWEST))

    def fit(self, width: int, height: int) -> None:
        assert self.guess
        self._rows, self._height = self._laid_out(self.guess, width, one_to_a_row=True), height
        if len(self._rows) > height:
            self._rows = self._laid_out(self.guess, width, one_to_a_row=False)
        self.scroll(0)

    def draw(self, width: int, height: int) -> Drawing:
        caption = "where they were last seen"
        if self.has_more:
            caption = f"{len(self._rows) - self._top - height} more rows: PgDn"
        return Drawing(self._rows[self._top : self._top + height], caption)

    def _laid_out(self, guess: Guess, width: int, *, one_to_a_row: bool) -> list[Row]:
        rows = wrapped(guess.heading, width - 1, "strong")
        rows += list(self._list(guess, width - 1, one_to_a_row=one_to_a_row)) or wrapped(guess.if_empty, width - 1)
        if guess.caution:
            rows += wrapped(guess.caution, width - 1, "doubt")
        if guess.groups and not self.game.unchecked:
            rows += wrapped(_AT_A_LAUNCH, width - 1, "quiet")
        return [[Span(" "), *row] for row in rows]

    def _list(self, guess: Guess, width: int, *, one_to_a_row: bool) -> Iterator[Row]:
        indent = max((cell_len(label) for label, _ in guess.groups), default=0) + 2
        for label, stacks in guess.groups:
            rows: list[Row] = []
            for stack in stacks:
                first, *rest = self._stack(stack, width - indent)
                if rows and not (one_to_a_row or rest) and width_of([*rows[-1], _GAP, *first]) <= width - indent:
                    rows[-1] += [_GAP, *first]
                else:
                    rows += [first, *rest]
            for index, row in enumerate(rows):
                yield [Span(fitted("" if index else label, indent), "notable"), *row]

    def _stack(self, stack: Stack, width: int) -> list[Row]:
        """Return a stack's hex, side and description, wrapped so that nothing is cut."""
        head = [Span(f"{stack.place} ", "quiet" if stack.is_minor else "strong")] if stack.place else []
        if stack.side:
            head.append(Span(f"{stack.side} ", side_style(self.game.sides, stack.side)))
        style = "quiet" if stack.is_minor else ""
        if width_of(head) > width // 2 and width_of(head) + cell_len(stack.words) > width:
            return [head, *wrapped(stack.words, width, style)]
        first, *rest = wrapped(stack.words, width - width_of(head), style)
        return [[*head, *first], *([Span(" " * width_of(head)), *row] for row in rest)]
