"""The referee's choice of theme. It is kept beside the saves, so that it holds for every game."""

from contextlib import suppress
from pathlib import Path

from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.wording import listed
from fizzle.saves.disk import read_file
from fizzle.saves.errors import cause_of
from fizzle.saves.folder import SavesFolder
from fizzle.saves.guard import write_guarded
from fizzle.tui.drawing.styles import THEME_NAMES


class ThemeChoice:
    def __init__(self, folder: SavesFolder | None) -> None:
        self._path: Path | None = None
        self.name = THEME_NAMES[0]
        if folder is None:
            return
        self._path = folder.path / "theme.txt"
        with suppress(OSError, UnicodeError):
            kept = read_file(self._path).decode().strip()
            if kept in THEME_NAMES:
                self.name = kept

    def change(self, name: str) -> Said:
        if name and name not in THEME_NAMES:
            raise Refusal(f"There is no theme named `{name}`. Use {listed(THEME_NAMES)}.")
        self.name = name or THEME_NAMES[(THEME_NAMES.index(self.name) + 1) % len(THEME_NAMES)]
        try:
            if self._path:
                write_guarded(self._path, f"{self.name}\n".encode(), self._path.parent)
        except OSError as error:
            return Said(f"The theme is {self.name}, but cannot be remembered: {cause_of(error)}.", "grave")
        return Said(f"The theme is {self.name}.", "hint")
