"""The files that go with a save: its backup, and copies of whatever would otherwise be overwritten."""

import os
import re
from pathlib import Path

from fizzle.core import limits
from fizzle.saves.disk import move, numbered, unused_path, write_atomically
from fizzle.saves.names import name_key

# Release 1.1 wrote `.checkpoint` files. Nothing reads them, but they move with their game.
COMPANION = re.compile(r"\.(bak|checkpoint|(bak\.old|damaged|format-[0-9]+)(-[0-9]+)?)")


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def is_taken(path: Path) -> bool:
    return os.path.lexists(path) or os.path.lexists(backup_of(path))


def free_path(folder: Path, stem: str, label: str) -> Path:
    """Return an unused path for a game that is named after another, such as `friday-other.json`."""
    taken = {name_key(path.name).removesuffix(".bak") for path in folder.iterdir()}
    names = (f"{stem[: limits.NAME_LENGTH - len(ending)]}{ending}.json" for ending in numbered(f"-{label}"))
    return folder / next(name for name in names if name_key(name) not in taken)


def keep_as_game(path: Path, data: bytes, label: str) -> Path:
    kept = free_path(path.parent, path.stem, label)
    write_atomically(kept, data, like=path)
    # The game in play stays the one last played, even on a disk with a coarse clock.
    earlier = kept.stat().st_mtime - 2
    os.utime(kept, (earlier, earlier))
    return kept


def keep_aside(path: Path, data: bytes, label: str) -> Path:
    """Write the bytes to `NAME.json.label`, which is not listed as a game, and return that path."""
    kept = unused_path(path.parent, f"{path.name}.{label}", "")
    write_atomically(kept, data, like=path)
    return kept


def move_game(old: Path, new: Path) -> None:
    """Move a save with the files that go with it: all of them, or none."""
    endings = [path.name.removeprefix(old.name) for path in old.parent.iterdir() if path.name.startswith(old.name)]
    moved: list[tuple[Path, Path]] = []
    try:
        for ending in sorted(each for each in endings if not each or COMPANION.fullmatch(each)):
            source, target = old.with_name(old.name + ending), new.with_name(new.name + ending)
            if ending and os.path.lexists(target) and not target.samefile(source):
                target = unused_path(target.parent, target.name, "")
            move(source, target)
            moved.append((source, target))
    except OSError:
        for source, target in reversed(moved):
            move(target, source)
        raise
