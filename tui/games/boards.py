"""The files of kept boards, and what `board` does with them."""

import re
from pathlib import Path

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.kept.terrain import Laying, laying_of, to_keep
from fizzle.core.kept.text import BUILT_IN, Kept, as_text, from_lines
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.printed_boards import board_name, boards_of
from fizzle.core.model.record import Record
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import counted, listed
from fizzle.saves.errors import cause_of, harmless
from fizzle.saves.folder import SavesFolder
from fizzle.saves.guard import write_guarded
from fizzle.saves.session import Session
from fizzle.tui.files import read_lines


class KeptBoards:
    """The terrain of printed map boards, saved for later games in the `boards` folder beside the saves.

    One board is built in. With no saves folder, as in the demo, it is the only one.
    """

    def __init__(self, saves: SavesFolder | None) -> None:
        self._saves = saves

    @property
    def _folder(self) -> Path:
        if self._saves is None:
            raise Refusal("The demo keeps nothing. Leave it with `quit`, and start Fizzle again to keep a board.")
        return self._saves.path.absolute() / "boards"

    def _files(self) -> dict[str, Path]:
        if self._saves is None:
            return {}
        try:
            paths = sorted(self._folder.iterdir(), reverse=True)
        except OSError:
            return {}
        names = {path: board_name(re.sub(r"(\.txt)+$", "", path.name.casefold())) for path in paths}
        return {name: path for path, name in names.items() if name}

    def _read(self, name: str) -> Kept:
        path = self._files().get(name)
        if path:
            return _read_file(name, path)
        if name in BUILT_IN:
            return from_lines(name, BUILT_IN[name])
        raise Refusal(f"{name} is not kept. Enter its terrain once, and then `board save {name}`. `board` lists them.")

    def listing(self) -> list[Said]:
        files = self._files()
        words = []
        for name in sorted({*files, *BUILT_IN}):
            try:
                size = counted(len(self._read(name)), "hex")
            except Refusal as refusal:
                words.append(Said(f"{name}: {refusal}", "doubt"))
                continue
            if name in files:
                words.append(Said(f"{name}: {size} of terrain, in {files[name].name}."))
            else:
                words.append(Said(f"{name}: {size} of terrain, built in."))
        if self._saves:
            words.append(Said(harmless(f"Boards are kept in {self._folder}"), "notable"))
        return [*words, Said("`board G1` lays a board, and `board save G1` keeps one from this game.", "hint")]

    def worth_offering(self, record: Record) -> list[str]:
        """Return the names of the map's boards whose saved terrain would change it.

        A board whose file is faulty is included, so that the fault is noticed.
        """
        kept = {*self._files(), *BUILT_IN}
        names = []
        for name in boards_of(record.game):
            try:
                if name in kept and laying_of(record, {name: self._read(name)}).changes:
                    names.append(name)
            except Refusal:
                names.append(name)
        return names

    def lay(self, session: Session, names: tuple[str, ...]) -> list[Said]:
        """Add the named boards' saved terrain to the map, as one step for `undo`, and return the words to show.

        A hex that has other terrain already keeps it. This is refused while damage dice are waiting.
        """
        require_no_damage_rolls(session.game, "board")
        laying = laying_of(session.record, {name: self._read(name) for name in names})
        session.play_as_one(laying.commands)
        if laying.changes:
            text = f"Laid {listed(names)}: {counted(len(laying.changes), 'hex')}. One `undo` takes it all back."
        else:
            text = f"The map has nothing more to take from {listed(names)}."
        return [Said(text, "notable"), *_clashes(session.game, laying)]

    def question_before_keeping(self, record: Record, name: str) -> str | None:
        """Return the question to ask if saving the board would replace a different or faulty file, or else None."""
        new, path = to_keep(record, name), self._files().get(name)
        if path is None:
            return None
        try:
            old = _read_file(name, path)
        except Refusal:
            state = "in a file that has a fault"
        else:
            if old == new:
                return None
            changed = sorted(number for number in {*old, *new} if old.get(number) != new.get(number))
            state = f"and differs at {listed((f'{column:02}{row:02}' for column, row in changed), 4)}"
        return f"{name} is kept already, {state}. Replace it? `y`, then Enter, does. Any other line leaves it."

    def keep(self, record: Record, name: str, *, replacing: bool = False) -> list[Said]:
        """Save the named board's terrain from this game to its file, and return the words to show.

        A file that exists is left alone, unless `replacing`.
        """
        kept, path = to_keep(record, name), self._files().get(name)
        if path and not replacing:
            return [Said(harmless(f"{name} is kept already, just as it is here, in {path}"), "notable")]
        path = path or self._folder / f"{name}.txt"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_guarded(path, as_text(name, kept).encode(), self._folder.parent)
        except OSError as error:
            raise Refusal(harmless(f"{name} was not kept, as {path} cannot be written: {cause_of(error)}.")) from None
        return [
            Said(harmless(f"Kept {name}, {counted(len(kept), 'hex')} of terrain, in {path}"), "notable"),
            Said(f"A later game offers it after its `map` line. `board {name}` lays it at any time.", "hint"),
        ]


def _read_file(name: str, path: Path) -> Kept:
    try:
        size = path.stat().st_size
        limits.enforce(size, limits.BOARD_BYTES, "a board's file holds", "bytes", "Check that it is the right file.")
    except OSError as error:
        raise Refusal(harmless(f"{path} cannot be read: {cause_of(error)}.")) from None
    except Refusal as refusal:
        raise Refusal(harmless(f"{refusal} The file is {path}")) from None
    lines = read_lines(str(path), files_only=True)
    try:
        return from_lines(name, lines)
    except Refusal as refusal:
        raise Refusal(harmless(f"{refusal} The file is {path}")) from None


def _clashes(game: Game, laying: Laying) -> list[Said]:
    if not laying.clashes:
        return []
    hexes = (f"{game.ground(hex_)} in {hex_} (kept as {kept})" for hex_, kept in sorted(laying.clashes.items()))
    return [Said(f"What was there stays: {listed(hexes, 6)}. `terrain` changes a hex.", "doubt")]
