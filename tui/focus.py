"""The panes of one game, and which of them has the focus."""

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.requests import PaneRequest, ShowPane
from fizzle.core.wording import listed
from fizzle.tui.general_keys import KEYS_ANYWHERE
from fizzle.tui.keys import Key
from fizzle.tui.pane import Actions, Pane, View
from fizzle.tui.pane_list import PANES

ENTRY_LINE = "dice"
"""What `show` calls it."""


class Focus:
    def __init__(self, actions: Actions, view: View) -> None:
        self.panes = [pane(actions, view) for pane in PANES]
        self.active: Pane | None = None
        """None while the entry line has it."""

    def hand_out(self, view: View) -> None:
        if self.active and self.active.why_absent():
            self.active = None
        for pane in self.panes:
            pane.is_active = pane is self.active
            pane.update(view)

    @property
    def paged(self) -> Pane:
        """The one that PgUp and PgDn scroll."""
        return self.active or next(pane for pane in self.panes if pane.place == "log")

    def next_pane(self, step: int) -> Pane | None:
        stops = [None, *(pane for pane in self.panes if pane.place != "page" and not pane.why_absent())]
        return stops[(stops.index(self.active) + step) % len(stops)] if self.active in stops else None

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

    @property
    def names(self) -> list[str]:
        """What `show` calls each pane, and the entry line."""
        return [*(pane.name for pane in self.panes), ENTRY_LINE]

    def footer_keys(self) -> list[Key]:
        """At 80 columns there is room for a pane's keys or for the general ones, but not for both."""
        keys = list(KEYS_ANYWHERE)
        if self.active:
            general = {key.names: key for key in keys}
            keys = [*self.active.footer_keys(), general["escape"]._replace(label="back"), general["f1"]]
        return [key for key in keys if key.in_footer]
