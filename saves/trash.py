"""Deleted games. Each has a numbered folder of its own, so that one name can be deleted many times."""

from contextlib import suppress
from pathlib import Path

from fizzle.saves.copies import move_game


class Trash:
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
