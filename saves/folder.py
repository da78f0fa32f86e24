"""The folder of saved games."""

import os
from datetime import date, datetime
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.wording import counted
from fizzle.saves.errors import SaveError, cause_of
from fizzle.saves.lock import lock_game
from fizzle.saves.names import checked_name, name_key
from fizzle.saves.reading import read_game
from fizzle.saves.storage import backup_of


class Listing(NamedTuple):
    name: str
    played: datetime
    turn: int | None = None
    missiles: int | None = None
    lines: int | None = None
    problem: str | None = None

    @property
    def progress(self) -> str:
        return (
            self.problem
            or f"turn {self.turn}, {counted(self.missiles or 0, 'missile')}, {counted(self.lines or 0, 'line')}"
        )


class SavesFolder:
    def __init__(self, chosen: str | None = None) -> None:
        named = chosen or os.environ.get("FIZZLE_HOME")
        self.path = Path(named).expanduser() if named else user_data_path("fizzle", appauthor=False)

    def names(self) -> list[str]:
        """The game last played comes first."""
        return [path.stem for _, path in self._files()]

    def path_of(self, name: str) -> Path:
        """The file of that game in any letter case, or the file that it would have."""
        name = checked_name(name)
        alike = [each for each in self.names() if name_key(each) == name_key(name)]
        return self.path / f"{name if name in alike or not alike else alike[0]}.json"

    def chosen_or_last(self, name: str | None) -> Path:
        """The file of that game, else of the one last played, else of a new one."""
        if name is not None:
            return self.path_of(name)
        return next((path for _, path in self._files()), None) or self.path_of(self.fresh_name())

    def existing(self, name: str) -> Path:
        path = self.path_of(name)
        if path.stem not in self.names():
            raise Refusal(
                f"There is no game named `{name}`.{did_you_mean(name, self.names()) or ' `games` lists them.'}"
            )
        return path

    def vacant(self, name: str) -> Path:
        path = self.path_of(name)
        if path.stem in self.names():
            raise Refusal(f"There is a game named `{path.stem}` already. Choose another name, or `open` it.")
        return path

    def like(self, name: str) -> list[str]:
        others = {name_key(each): each for each in self.names() if name_key(each) != name_key(name)}
        return [others[key] for key in get_close_matches(name_key(name), others)]

    def fresh_name(self) -> str:
        taken = {name_key(name) for name in self.names()}
        names = (f"game-{date.today()}{f'-{number}' if number > 1 else ''}" for number in count(1))
        return next(name for name in names if name not in taken)

    def listings(self) -> list[Listing]:
        return [_listing(path, datetime.fromtimestamp(modified).astimezone()) for modified, path in self._files()]

    def delete(self, name: str) -> None:
        path = self.existing(name)
        try:
            lock = lock_game(path)
            try:
                backup_of(path).unlink(missing_ok=True)
                path.unlink()
            finally:
                lock.release()
        except OSError as error:
            raise SaveError(
                f"{path} cannot be deleted: {cause_of(error)}. Allow writing there, and try again."
            ) from None

    def _files(self) -> list[tuple[float, Path]]:
        try:
            paths = [path for path in self.path.iterdir() if path.suffix == ".json" and not path.name.startswith(".")]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise SaveError(
                f"{self.path} cannot be read: {cause_of(error)}. Choose a folder with `--saves DIR`."
            ) from None
        return sorted(((_modified(path), path) for path in paths), reverse=True)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 86_400.0  # A day past the epoch, because Windows cannot convert earlier local times.


def _listing(path: Path, played: datetime) -> Listing:
    try:
        record, damage = (contents := read_game(path)).record, contents.damage
    except SaveError as error:
        return Listing(path.stem, played, problem=str(error))
    problem = f"Damaged ({damage}). Opening it restores it from its backup." if damage else None
    return Listing(path.stem, played, record.game.turn, len(record.game.missiles), len(record.entries), problem)
