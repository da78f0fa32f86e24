"""A game that is being shared: the server, its addresses, and what the referee should know about them."""

from pathlib import Path

from fizzle.core.model.record import Record
from fizzle.saves.errors import cause_of, harmless
from fizzle.saves.guard import SECRET_FILE
from fizzle.tui.share import address
from fizzle.tui.share.server import PageServer


class Sharing:
    """Serves the players' web page from when it is made until `close`. Raises Refusal if the port cannot be opened.

    `folder` keeps the secret part of the address, so that it outlasts a restart. With `lan`, other devices can connect.
    `way_out` is the example of choosing another port that a refusal quotes.
    """

    def __init__(
        self, folder: Path | None, port: int | None, *, lan: bool, way_out: str, renew_secret: bool = False
    ) -> None:
        listener = address.listen(port, lan=lan, way_out=way_out)
        self.lan = lan
        self.host: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        self.warnings: list[str] = []
        if port is None and self.port != address.USUAL_PORTS[0]:
            self.warnings.append(f"Port {address.USUAL_PORTS[0]} is busy, so the page is on port {self.port}.")
        self._secret = self._choose_secret(folder, renew_secret)
        self._server = PageServer(listener, self._secret)
        self._shown: tuple[str, Record, int] | None = None

    def _choose_secret(self, folder: Path | None, renew: bool) -> str:
        if folder is None:
            return address.new_secret()
        secret = address.kept_secret(folder)
        if secret and not renew:
            return secret
        secret = address.new_secret()
        try:
            address.keep_secret(folder, secret)
        except OSError as error:
            problem = f"{folder / SECRET_FILE} cannot be written: {cause_of(error)}"
            self.warnings.append(harmless(f"This address will not outlast a restart, as {problem}."))
        return secret

    @property
    def local_address(self) -> str:
        return self._address_at(address.LOOPBACK)

    def lan_addresses(self) -> list[str]:
        if not self.lan:
            return []
        return [self._address_at(host) for host in address.own_addresses()]

    def _address_at(self, host: str) -> str:
        return f"http://{host}:{self.port}/{self._secret}/"

    def show(self, name: str, record: Record) -> None:
        """Put a game on the page. It costs next to nothing if the game is the one that is there."""
        game = name, record, len(record.entries)
        if game != self._shown:
            self._shown = game
            self._server.show(name, record)

    def close(self) -> None:
        self._server.stop()
