"""The folder of saved games, and its trash."""

import os
import stat
from contextlib import closing, suppress
from datetime import date, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.saves.copies import backup_of, free_path, is_taken, move_game
from fizzle.saves.disk import Stamp, last_changed, numbered, real_path, stamp_of
from fizzle.saves.errors import SaveError, cause_of, harmless, writing
from fizzle.saves.loading import is_lost, is_stray
from fizzle.saves.lock import GameLock
from fizzle.saves.names import checked_name, name_key, name_of, named, path_as_typed


class Trash:
    """Each deleted game has a numbered folder of its own, so that one name can be deleted many times."""

    def __init__(self, saves: Path) -> None:
        self.path = saves / ".trash"

    def saves(self) -> list[Path]:
        """Return the deleted saves, with the one last deleted first."""
        found: list[Path] = []
        for folder in self._folders():
            names = {path.name.removesuffix(".bak") for path in folder.iterdir()}
            found += [folder / name for name in sorted(names) if name.endswith(".json") and not name.startswith(".")]
        return found

    def put(self, path: Path) -> None:
        folder = self.path / str(max((int(each.name) for each in self._folders()), default=0) + 1)
        folder.mkdir(parents=True)
        try:
            move_game(path, folder / path.name)
        finally:
            _remove_if_empty(folder)

    def take(self, trashed: Path, path: Path) -> None:
        move_game(trashed, path)
        _remove_if_empty(trashed.parent)

    def _folders(self) -> list[Path]:
        folders = [path for path in self.path.glob("*") if path.name.isdecimal() and path.is_dir()]
        return sorted(folders, key=lambda path: int(path.name), reverse=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


class SavedGame(NamedTuple):
    """What is known of a game without loading it. Whenever its file changes, so does this value."""

    name: str
    played: datetime
    path: Path
    stamp: Stamp | None


class SavesFolder:
    def __init__(self, chosen: str | None = None) -> None:
        given = chosen or os.environ.get("FIZZLE_HOME")
        try:
            if given:
                self.path = Path(given).expanduser()
            else:
                self.path = user_data_path("fizzle", appauthor=False)
        except RuntimeError:
            raise Refusal(f"No home folder is known for `{given or '~'}`. Give a full path to `--saves`.") from None
        self._trash = Trash(self.path)

    def names(self) -> list[str]:
        """Return the games' names, with the one last played first."""
        return [name_of(path) for path in self._files()]

    def path_of(self, name: str) -> Path:
        """Return the file for a game's name or a save's path. An unknown name gives the file of a new game."""
        path = named(name, self._files())
        if path:
            return path
        if not name.casefold().endswith(".json"):
            return self.path / f"{checked_name(name)}.json"
        try:
            path = path_as_typed(name)
        except (OSError, RuntimeError, ValueError):
            raise Refusal(f"{harmless(name)} is not a file's name. Check it.") from None
        if not is_lost(path):
            if self.holds(path):
                return self.path / path.name
            return path.absolute()
        if path.name != name:
            raise Refusal(f"There is no save at {harmless(name)}. Check the path.")
        return self.path_of(name[: -len(".json")])

    def holds(self, path: Path) -> bool:
        return real_path(path.parent) == real_path(self.path)

    def chosen_or_last(self, name: str | None) -> Path:
        """Return the file of the named game. With no name, return that of the game last played, or of a new one."""
        if name is not None:
            return self.path_of(name)
        return next((path for path in self._files() if not is_stray(path)), None) or self.path_of(self.fresh_name())

    def existing(self, name: str) -> Path:
        """Return the file of the named game, or refuse if there is no such game."""
        path = self.path_of(name)
        if not is_lost(path):
            return path
        if named(name, self._trash.saves()):
            raise Refusal(f"`{name}` is in the trash. In the app, `restore {name}` brings it back.")
        raise Refusal(f"There is no game named `{name}`.{did_you_mean(name, self.names()) or ' `games` lists them.'}")

    def vacant(self, name: str) -> Path:
        """Return the file for a new game, or refuse if the name is taken."""
        name = checked_name(name)
        path = named(name, self._files()) or self.path / f"{name}.json"
        if is_taken(path) and not is_lost(path):
            raise Refusal(f"There is a game named `{name_of(path)}` already. Choose another name, or `open` it.")
        return path

    def like(self, name: str) -> list[str]:
        name = name.removesuffix(".json")
        others = {name_key(each): each for each in self.names() if name_key(each) != name_key(name)}
        return [others[key] for key in get_close_matches(name_key(name), others)]

    def fresh_name(self) -> str:
        taken = {name_key(name) for name in self.names()}
        names = numbered(f"game-{date.today()}")
        return next(name for name in names if name not in taken and not is_taken(self.path / f"{name}.json"))

    def games(self, *, in_trash: bool = False) -> list[SavedGame]:
        """List the games in the folder or in the trash, latest first, without loading any."""
        paths = self._trash.saves() if in_trash else self._files()
        return [SavedGame(name_of(path), _played(path), path, stamp_of(path)) for path in paths]

    def deletable(self, name: str) -> Path:
        path = self.existing(name)
        if not self.holds(path):
            raise Refusal(f"{harmless(str(path))} is outside the saves folder, so Fizzle leaves deleting it to you.")
        return path

    def delete(self, name: str) -> None:
        path = self.deletable(name)
        with writing(path, f"`{name_of(path)}` is not deleted"), closing(GameLock(path)) as lock:
            lock.hold()
            self._trash.put(path)

    def restore(self, name: str) -> Path:
        """Bring back the game of that name that was deleted last, under another name if its own is taken."""
        saves = self._trash.saves()
        trashed = named(name, saves)
        if trashed is None:
            advice = did_you_mean(name, list(map(name_of, saves))) or " `games` lists what is there."
            raise Refusal(f"There is no game named `{name}` in the trash.{advice}")
        path = self.path / trashed.name
        with writing(path, f"`{name_of(path)}` is not restored"):
            if is_taken(path) or named(path.stem, self._files()):
                path = free_path(self.path, path.stem, "restored")
            self._trash.take(trashed, path)
        return path

    def _files(self) -> list[Path]:
        try:
            names = {path.name.removesuffix(".bak") for path in self.path.iterdir()}
        except FileNotFoundError:
            return []
        except OSError as error:
            raise SaveError(
                f"{self.path} cannot be read: {cause_of(error)}. Choose a folder with `--saves DIR`."
            ) from None
        paths = [self.path / name for name in names if name.endswith(".json") and not name.startswith(".")]
        return sorted(filter(_may_be_a_save, paths), key=lambda path: (_played(path), path.name), reverse=True)


def _played(path: Path) -> datetime:
    return last_changed(path if os.path.lexists(path) else backup_of(path))


def _may_be_a_save(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except OSError:
        return not is_lost(path)  # Listed, with its problem.
