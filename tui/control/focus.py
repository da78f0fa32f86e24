"""The panes of one game, and which of them has the focus."""

from fizzle.core.commands.requests import PaneRequest, ShowPane
from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.wording import listed
from fizzle.tui.control.general_keys import KEYS_ANYWHERE
from fizzle.tui.control.pane_list import PANES
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Actions, Pane
from fizzle.tui.panes.base.view import View
from fizzle.tui.panes.check import CheckPane

ENTRY_LINE = "dice"
"""The name by which `show` goes to the entry line."""


class Focus:
    def __init__(self, actions: Actions, view: View) -> None:
        self.panes = [pane(actions, view) for pane in PANES]
        self.check = next(pane for pane in self.panes if isinstance(pane, CheckPane))
        self.active: Pane | None = None
        """The pane that has the focus, or None while the entry line has it."""

    def hand_out(self, view: View) -> None:
        if self.active:
            self.active.update(view)
        if self.active and self.active.why_absent():
            self.active = None
        for pane in self.panes:
            pane.is_active = pane is self.active
            pane.update(view)

    def page(self, direction: int) -> None:
        """Scroll the focused pane by a page, or with none a guess that is being checked, or else the log."""
        if self.active is None and not self.check.why_absent() and self.check.is_cut_short:
            self.check.page(direction)
            return
        pane = self.active or next(pane for pane in self.panes if pane.slot == "log")
        pane.page(direction)

    def next_pane(self, step: int) -> Pane | None:
        """Return where Tab goes, or with -1 where Shift+Tab goes. None is the entry line."""
        stops = [None, *(pane for pane in self.panes if pane.slot != "page" and not pane.why_absent())]
        if self.active not in stops:
            return None
        return stops[(stops.index(self.active) + step) % len(stops)]

    def pane_for(self, request: PaneRequest) -> Pane | None:
        """Return the pane that a request opens, or None for the entry line. Refuse an unknown or absent pane."""
        for pane in self.panes:
            if pane.answers_to(request):
                reason = pane.why_absent()
                if reason:
                    raise Refusal(reason)
                return pane
        if isinstance(request, ShowPane) and request.name != ENTRY_LINE:
            hint = did_you_mean(request.name, self.names) or f" Use {listed(self.names)}."
            raise Refusal(f"There is no pane or unit named `{request.name}`.{hint}")
        return None

    def named(self, name: str) -> Pane:
        return next(pane for pane in self.panes if pane.name == name)

    @property
    def names(self) -> list[str]:
        return [*(pane.name for pane in self.panes), ENTRY_LINE]

    def footer_keys(self) -> list[Key]:
        """Return the keys for the footer: the focused pane's, or else the general ones. 80 columns cannot hold both."""
        keys = list(KEYS_ANYWHERE)
        if self.active:
            general = {key.names: key for key in keys}
            keys = [
                *self.active.footer_keys(),
                general["escape"]._replace(label=self.active.escape_label),
                general["f1"],
            ]
        return [key for key in keys if key.in_footer]
