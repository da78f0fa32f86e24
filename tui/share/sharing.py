"""A game that is being shared: the server, its addresses, and what the referee should know about them."""

import errno
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.saves.disk import read_file, write_atomically
from fizzle.saves.errors import cause_of, harmless
from fizzle.saves.guard import SECRET_FILE
from fizzle.tui.share.server import PageServer

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8642, 8652)
_EVERY_NETWORK = "0.0.0.0"
_SECRET_BYTES = 16
_SECRET = re.compile(r"[A-Za-z0-9_-]{22,64}")
_OWNER_ONLY = 0o600
_VIRTUAL = re.compile(r"(?i)docker|podman|^cni|^lx|^br|br\d|veth|vbox|virtual|vmnet|vmware|tun|^tap|^wg|vpn|scale|^zt")


class Sharing:
    """Serves the players' web page from when it is made until `close`. Raises Refusal if the port cannot be opened.

    `folder` keeps the secret part of the address, so that it outlasts a restart. With `lan`, other devices can connect.
    `way_out` is the example of choosing another port that a refusal quotes.
    """

    def __init__(
        self, folder: Path | None, port: int | None, *, lan: bool, way_out: str, renew_secret: bool = False
    ) -> None:
        listener = listen(port, lan=lan, way_out=way_out)
        self.lan = lan
        self.host: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        self.warnings: list[str] = []
        if port is None and self.port != USUAL_PORTS[0]:
            self.warnings.append(f"Port {USUAL_PORTS[0]} is busy, so the page is on port {self.port}.")
        self._secret = self._choose_secret(folder, renew_secret)
        self._server = PageServer(listener, self._secret)
        self._shown: tuple[str, Record, int] | None = None

    def _choose_secret(self, folder: Path | None, renew: bool) -> str:
        if folder is None:
            return new_secret()
        secret = kept_secret(folder)
        if secret and not renew:
            return secret
        secret = new_secret()
        try:
            keep_secret(folder, secret)
        except OSError as error:
            problem = f"{folder / SECRET_FILE} cannot be written: {cause_of(error)}"
            self.warnings.append(harmless(f"This address will not outlast a restart, as {problem}."))
        return secret

    @property
    def local_address(self) -> str:
        return self._address_at(LOOPBACK)

    def lan_addresses(self) -> list[str]:
        if not self.lan:
            return []
        return [self._address_at(host) for host in own_addresses()]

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


def new_secret() -> str:
    """Return 128 random bits as text. It is short, so that the QR code fits a small terminal."""
    return secrets.token_urlsafe(_SECRET_BYTES)


def kept_secret(folder: Path) -> str | None:
    """Return the secret part of the page's address from the saves folder, or None if it is missing or malformed."""
    with suppress(OSError, UnicodeError):
        secret = read_file(folder / SECRET_FILE).decode("utf-8-sig").strip()
        if _SECRET.fullmatch(secret):
            return secret
    return None


def keep_secret(folder: Path, secret: str) -> None:
    """Write the secret to a file that only its owner may read. Raises OSError."""
    path = folder / SECRET_FILE
    folder.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.touch(_OWNER_ONLY)
    write_atomically(path, f"{secret}\n".encode())


def listen(port: int | None, *, lan: bool, way_out: str) -> socket.socket:
    """Open a listening socket on that port, or with None on the first usual port that is free. Refuse if it cannot.

    With `lan`, other devices can connect. `way_out` is the example of choosing another port that a refusal quotes.
    """
    host = _EVERY_NETWORK if lan else LOOPBACK
    ports = USUAL_PORTS if port is None else range(port, port + 1)
    for each in ports:
        try:
            return socket.create_server((host, each))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = cause_of(error).partition(" (")[0]
                raise Refusal(f"Port {each} cannot be opened: {cause}. Choose another, as in `{way_out}`.") from None
    busy = f"Port {port} is" if port else f"Ports {ports[0]} to {ports[-1]} are"
    raise Refusal(f"{busy} busy: another program is listening there. Stop it, or choose another, as in `{way_out}`.")


def own_addresses() -> list[str]:
    """List this machine's IPv4 addresses on its networks, with the likeliest to reach the players' phones first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranks[str(address)] = is_virtual, not address.is_private, not str(address).startswith("192.168.")
    return sorted(ranks, key=ranks.__getitem__)
