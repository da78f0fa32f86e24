"""Keeping a second program away from a game. The system frees the lock of a program that is killed."""

import errno
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from fizzle.saves.disk import hidden_beside, real_path
from fizzle.saves.errors import SaveError, cause_of
from fizzle.saves.names import name_key, name_of

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


def lock_path(path: Path) -> Path:
    target = real_path(path) if path.exists() else real_path(path.parent) / path.name
    return hidden_beside(target, name_key(target.stem), "lock")


def lock_game(path: Path) -> BaseFileLock:
    """Take a game's lock. Raises SaveError if another Fizzle has it, or if the disk has no locks."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A soft lock would outlive a program that is killed.
    lock = FileLock(lock_path(path), thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise SaveError(
            f"`{name_of(path)}` is open in another Fizzle. Close that one, or play another game with `--game NAME`."
        ) from None
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        raise SaveError(
            f"The disk that holds {path.parent} cannot lock files ({cause_of(error)}), so two Fizzles could spoil a "
            "game there. Choose a folder on another disk with `--saves DIR`."
        ) from None
    return lock
