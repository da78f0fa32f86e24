"""Keeping a second program away from a game. The system frees the lock of a program that is killed."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fizzle.saves.disk import hidden_beside, real_path
from fizzle.saves.errors import SaveError, cause_of
from fizzle.saves.names import name_key, name_of


class GameLock:
    def __init__(self, path: Path) -> None:
        self._path = path
        # Path.exists would raise an error in a folder that may not be read.
        target = real_path(path) if os.path.exists(path) else real_path(path.parent) / path.name  # noqa: PTH110
        self.file = hidden_beside(target, name_key(target.stem), "lock")
        # A soft lock would outlive a program that is killed.
        self._lock = FileLock(self.file, timeout=0, thread_local=False, fallback_to_soft=False)

    def hold(self) -> None:
        """Take the lock, unless it is held and its file is still there. Raises SaveError if it cannot be had."""
        if self._lock.is_locked and os.path.lexists(self.file):
            return
        self.close()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise SaveError(
                f"`{name_of(self._path)}` is open in another Fizzle. "
                "Close that one, or play another game with `--game NAME`."
            ) from None
        except OSError as error:
            if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP):
                raise
            raise SaveError(
                f"The disk that holds {self._path.parent} cannot lock files ({cause_of(error)}), so two Fizzles could "
                "spoil a game there. Choose a folder on another disk with `--saves DIR`."
            ) from None

    def close(self) -> None:
        with suppress(OSError):  # Its folder may be gone.
            self._lock.release()
