"""`fizzle share`: serving a saved game's page, and following the save as another program changes it."""

import signal
import time
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path
from typing import NoReturn

from rich.console import Console

from fizzle.core.language.readers.app import port_in
from fizzle.saves.database import GameDatabase
from fizzle.saves.disk import Stamp, stamp_of
from fizzle.saves.errors import Damaged, SaveError
from fizzle.saves.folder import SavesFolder
from fizzle.saves.loading import read_game
from fizzle.saves.names import name_of
from fizzle.tui.cli.output import say, warn
from fizzle.tui.share.code import code_rows
from fizzle.tui.share.sharing import Sharing

_SECONDS_BETWEEN_LOOKS = 0.03


def share_game(options: Namespace) -> None:
    """Serve a saved game as a web page for the players, updated as the save changes, until Ctrl+C or SIGTERM."""
    folder = SavesFolder(options.saves)
    port = None if options.port is None else port_in(options.port)
    path = folder.existing(options.name)
    stamp = stamp_of(path)
    record = read_game(path).record
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sharing = Sharing(folder.path, port, lan=options.lan, way_out="--port 9000")
    with suppress(KeyboardInterrupt), closing(sharing):
        sharing.show(name_of(path), record)
        _announce(sharing)
        _follow(path, stamp, sharing)


def _announce(sharing: Sharing) -> None:
    addresses = sharing.lan_addresses()
    say("\n".join(addresses or [sharing.local_address]))
    if addresses:
        Console(no_color=False).print("\n".join(code_rows(addresses[0])), style="#000000 on #ffffff", soft_wrap=True)
    elif sharing.lan:
        warn("This computer is on no network, so no other device can see the page.")
    for warning in sharing.warnings:
        warn(warning)


def _follow(path: Path, shown: Stamp | None, sharing: Sharing) -> NoReturn:
    """Watch the save for ever, and update the shared page whenever the file changes.

    `shown` is the file's stamp when it was last read. While it cannot be read, the page stays as it was.
    """
    is_unsound = False
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        stamp = stamp_of(path)
        if stamp == shown:
            continue
        try:
            record = GameDatabase(path).record
        except (Damaged, SaveError, OSError) as error:
            if not is_unsound:
                warn(f"{path} cannot be read just now. The page stays as it is until it can.")
            is_unsound = True
            if isinstance(error, OSError):
                continue  # A file that another program holds comes free with no change to its stamp.
        else:
            is_unsound = False
            sharing.show(name_of(path), record)
        shown = stamp
