"""The `share` command in the app: starting and stopping the table's page, and keeping it on the open game."""

from typing import TYPE_CHECKING

from fizzle.core.commands.requests import Share
from fizzle.core.model.events.common import Said
from fizzle.core.model.record import Record
from fizzle.saves.folder import SavesFolder

if TYPE_CHECKING:
    from fizzle.tui.share.sharing import Sharing


class TablePage:
    def __init__(self, saves: SavesFolder | None) -> None:
        self._folder = saves.path if saves else None
        self.sharing: Sharing | None = None
        self.codes: dict[str, list[str]] = {}
        """The rows of a QR code for each address at which other devices can find the page."""

    def carry_out(self, request: Share) -> list[Said]:
        if request.stops:
            if self.sharing is None:
                return [Said("Nothing is being shared. `share` starts the table's page.", "hint")]
            self.stop()
            return [Said("The table's page is off.", "notable")]
        old = self.sharing
        if old and request.port in (None, old.port) and (old.lan or not request.lan) and not request.renews_secret:
            return self._announce(old)
        sharing = self._start(request)
        return [*(Said(warning, "doubt") for warning in sharing.warnings), *self._announce(sharing)]

    def _start(self, request: Share) -> "Sharing":
        """Start serving the players' web page, in place of any server that is running, and return the new one.

        The old port and network access carry over, unless the request gives a port or turns `lan` on.
        """
        from fizzle.tui.share.sharing import Sharing  # Too slow and too large for every start.

        old, port, lan = self.sharing, request.port, request.lan
        if old:
            lan = lan or old.lan
            if port in (None, old.port):
                port = old.port
                self.stop()
        way_out = "share lan port 9000" if lan else "share port 9000"
        sharing = Sharing(self._folder, port, lan=lan, way_out=way_out, renew_secret=request.renews_secret)
        self.stop()
        self.sharing = sharing
        return sharing

    def _announce(self, sharing: "Sharing") -> list[Said]:
        from fizzle.tui.share.code import code_rows

        self.codes = {address: code_rows(address) for address in sharing.lan_addresses()}
        if self.codes:
            heading = "The table's page is open to any device on this network that has its address:"
            hint = "`share` shows the QR code again, and `share off` stops it."
        elif sharing.lan:
            heading = "This computer is on no network. Until it is, the table's page is only at:"
            hint = "Join the players' Wi-Fi, then type `share` for the QR code."
        else:
            heading = "The table's page is open, on this computer only:"
            hint = "`share lan` lets phones in, and `share off` stops it."
        addresses = [Said(address, "aligned") for address in self.codes or [sharing.local_address]]
        return [Said(heading, "notable"), *addresses, Said(hint, "hint")]

    def show(self, name: str, record: Record) -> None:
        if self.sharing:
            self.sharing.show(name, record)

    def stop(self) -> None:
        if self.sharing:
            self.sharing.close()
        self.sharing, self.codes = None, {}
