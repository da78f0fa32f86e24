"""Keeping a second program away from a game. The system frees the lock of a program that is killed."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from fizzle.saves.errors import SaveError
from fizzle.saves.names import name_key


def lock_game(path: Path) -> BaseFileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{name_key(path.stem)}.lock"), thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise SaveError(
            f"`{path.stem}` is open in another Fizzle. Close that one, or play another game with `--game NAME`."
        ) from None
    return lock
