"""What the app does with games and files, apart from any screen. Each job returns words for the referee."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from fizzle.core.commands.requests import (
    Export,
    FileRequest,
    NewGame,
    OpenGame,
    Rename,
    Restore,
)
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.tables import Changes
from fizzle.core.views.summary import recap
from fizzle.core.wording import counted, listed
from fizzle.saves.copies import is_taken
from fizzle.saves.disk import real_path
from fizzle.saves.errors import SaveError
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.saves.loading import read_game
from fizzle.saves.names import checked_name, name_key, name_of
from fizzle.saves.session import Session
from fizzle.tui.games.table_page import TablePage
from fizzle.tui.games.tour import NO_GAMES_IN_THE_DEMO, Tour

if TYPE_CHECKING:
    from fizzle.tui.games.boards import KeptBoards

Words = list[Said]

_FIRST_MISSILE = (
    Said(""),
    Said("Type at the › below, then press Enter. A missile goes like this:"),
    Said("  `launch 9`        Its target is 9 hexes away."),
    Said("  `fire 2gev hvy`   Two GEVs and a Heavy Tank shoot at it."),
    Said("  `7 8 4`           Each rolls 2d6, and you type the totals."),
    Said("  `detonate 11`     It arrives, and its 3d6 roll is 11."),
)


def _notices(file: GameFile) -> Words:
    return [Said(notice, "grave") for notice in file.take_notices()]


def _as_on_disk(path: Path) -> Path:
    """Return a save's path in the letter case that its folder lists, which may differ on a disk that ignores case."""
    with suppress(OSError):
        if path.exists():
            names = [each.name for each in path.parent.iterdir()]
            alike = [name for name in names if name_key(name) == name_key(path.name)]
            if alike and path.name not in alike:
                return path.with_name(alike[0])
    return path


def _play_setup(session: Session, lines: Sequence[str]) -> None:
    for line in lines:
        try:
            session.play(line)
        except Refusal as refusal:
            raise Refusal(f"No game was started, as the set-up's line `{line}` is refused: {refusal}") from None


class Workspace:
    """The open game and the folder of saved games. With no folder it holds the demo, which saves nothing."""

    def __init__(self, folder: SavesFolder | None, rules: Changes | None = None, seed: int | None = None) -> None:
        self.saves = folder
        self._rules = rules
        self._seed = seed
        self.session = Session(seed=seed)
        self.table_page = TablePage(folder)
        self._way_back: tuple[tuple[Session, int], Rename | Restore] | None = None
        """What reverses the latest renaming or deletion, and how far the open game had got at the time."""
        self.tour: Tour | None = None
        if folder is None:
            self.tour = Tour()

    @property
    def folder(self) -> SavesFolder:
        if self.saves is None:
            raise Refusal(NO_GAMES_IN_THE_DEMO)
        return self.saves

    @property
    def boards(self) -> "KeptBoards":
        from fizzle.tui.games.boards import KeptBoards  # Too slow to import at every start.

        return KeptBoards(self.saves)

    @property
    def name(self) -> str:
        if self.session.file is None:
            return "demo"
        return name_of(self.session.file.path)

    @property
    def is_saved(self) -> bool:
        return bool(self.session.file and self.session.file.exists)

    def carry_out(self, request: FileRequest) -> Words:
        # Too slow to import at every start.
        from fizzle.tui.games.exports import export_game

        if isinstance(request, Export):
            return export_game(self.session, self.name, request)
        words = self.secure()
        match request:
            case NewGame():
                return words + self._new_with_setup(request)
            case OpenGame(name):
                return words + self.open(name)
            case Rename(new_name, old_name):
                return words + self.rename(new_name, old_name)
            case Restore(name):
                return words + self.restore(name)

    def secure(self) -> Words:
        """Save the open game again if its file has been removed or rolled back, and return any warnings.

        Call it before leaving a game.
        """
        file = self.session.file
        if file is None:
            return []
        try:
            file.secure()
        except SaveError as error:
            return [Said(f"The file of {self.name} no longer holds the whole game. {error}", "grave")]
        return _notices(file)

    def start(self, name: str | None) -> Words:
        """Open the app's first game, and return the words that greet the referee.

        That is the game called `name`, or with no name the one last played. A game that does not exist is created. If
        its name is close to a saved game's, the greeting asks whether that one was meant.
        """
        words = self._switch_to(self.folder.chosen_or_last(name), adopt_rules=True)
        if name and self.session.file and self.session.file.is_new and (like := self.folder.like(name)):
            words.append(Said(f"Did you mean {listed(f'`open {each}`' for each in like)}?", "grave"))
        return words

    def open(self, name: str) -> Words:
        path = self.folder.existing(name)
        if self._is_open(path):
            return self._welcome_back()
        return self._switch_to(path, adopt_rules=False)

    def new(self, name: str) -> Words:
        return self._switch_to(self.folder.vacant(name or self.folder.fresh_name()), adopt_rules=True)

    def _new_with_setup(self, request: NewGame) -> Words:
        """Start a game with the set-up of the saved game that the request names, or empty if it names none."""
        from fizzle.core.scripts import setup_lines  # Too slow to import at every start.

        for source in request.sources:
            try:
                other = self.folder.existing(source.other)
            except Refusal:
                continue
            record = self.session.record if self._is_open(other) else read_game(other).record
            setup = setup_lines(record)
            if not setup:
                raise Refusal(f"{name_of(other)} has no set-up before its first launch or turn. Leave out `from`.")
            path = self.folder.vacant(source.name)
            said = Said(f"It has the set-up of {name_of(other)}, {counted(len(setup), 'line')}.", "notable")
            return [*self._switch_to(path, adopt_rules=True, setup=setup), said]
        return self.new(request.name)

    def rename(self, new_name: str, old_name: str = "") -> Words:
        if self.session.file and not old_name:
            old = self.session.file.path
        else:
            old = _as_on_disk(self.folder.existing(old_name))
        new = old.with_stem(checked_name(new_name))
        only_case = name_key(new.stem) == name_key(old.stem)
        if self.folder.holds(old) and not only_case:
            self.folder.vacant(new_name)
        elif is_taken(new) and not (only_case and new.exists() and new.samefile(old)):
            raise Refusal(f"There is a game named `{name_of(new)}` already. Choose another name.")
        file = self.session.file
        if file is None or not self._is_open(old):
            file = GameFile(old)
        try:
            file.move_to(new)
        finally:
            if file is not self.session.file:
                file.close()
        self._way_back = self._progress, Rename(name_of(old), name_of(new))
        return [*_notices(file), Said(f"{name_of(old)} is now {name_of(new)}.", "notable")]

    def delete(self, name: str) -> Words:
        words = self.secure()
        path = self.folder.deletable(name)
        successor = self.folder.fresh_name()
        was_open = self._is_open(path)
        if was_open:
            self.session.close()  # Only its lock. If the delete fails, the game plays on.
        self.folder.delete(name)
        said = Said(f"{name_of(path)} is deleted. `restore {name_of(path)}` brings it back from the trash.", "notable")
        words = [*words, said, *(self.new(successor) if was_open else ())]
        self._way_back = self._progress, Restore(name_of(path))
        return words

    @property
    def _progress(self) -> tuple[Session, int]:
        return self.session, len(self.session.record.entries)

    def take_back(self) -> Words | None:
        """Reverse a renaming or deletion, if nothing has been played or opened since. Otherwise return None."""
        if not (self._way_back and self._way_back[0] == self._progress):
            return None
        try:
            return self.carry_out(self._way_back[1])
        finally:
            self._way_back = None

    def restore(self, name: str) -> Words:
        path = self.folder.restore(name)
        said = Said(f"{name} is back from the trash, as {name_of(path)}.", "notable")
        try:
            return [said, *self._switch_to(path, adopt_rules=False)]
        except SaveError as error:
            return [said, Said(str(error), "grave")]

    def show_the_table(self) -> None:
        self.table_page.show(self.name, self.session.record)

    def close(self) -> None:
        self.table_page.stop()
        self.session.close()

    def _is_open(self, path: Path) -> bool:
        return self.session.file is not None and real_path(self.session.file.path) == real_path(_as_on_disk(path))

    def _switch_to(self, path: Path, *, adopt_rules: bool, setup: Sequence[str] = ()) -> Words:
        """Open or start the game at a path, and close the one that was open. If that fails, the old one stays open.

        The `setup` lines are played first. With `adopt_rules`, the game then takes the rules given by `--rules`.
        """
        file = GameFile(_as_on_disk(path))
        session = Session(file, self._seed)
        words: Words = []
        try:
            with session.batch():
                _play_setup(session, setup)
                session.adopt(self._rules if adopt_rules else None)
        except SaveError as error:
            if setup or (adopt_rules and self._rules is not None):
                session.close()
                raise
            words.append(Said(str(error), "grave"))
        except Refusal:
            session.close()
            raise
        words = _notices(file) + words
        file.mark_played()
        self.session.close()
        self.session = session
        if file.is_new:
            return words + self._welcome()
        return words + self._welcome_back()

    def _welcome(self) -> Words:
        started = Said(f"Started a new game, {self.name}. Every line is saved as you enter it.", "notable")
        if self.session.game.board:
            return [started]
        return [started, *_FIRST_MISSILE]

    def _welcome_back(self) -> Words:
        game = self.session.game
        return [Said(f"Resumed {self.name}, {game.turn_name()}.", "notable"), Said(" ".join(recap(game)))]
