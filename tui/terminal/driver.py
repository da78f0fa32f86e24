"""Textual's driver for this system, reading its input through `InputParser`."""

import os
import sys
from contextlib import suppress

from fizzle.tui.terminal.sequences import InputParser

__all__ = ["TerminalDriver"]

if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver as TerminalDriver

    # The console's reading thread makes its own parser, and has no hook for another.
    win32.XTermParser = InputParser
else:
    import codecs
    import select
    import signal
    from typing import TextIO

    from textual.drivers.linux_driver import LinuxDriver

    class _Screen:
        """The terminal's output. Once that is closed, an error would end Textual's writer and leave the app waiting."""

        def __init__(self, file: TextIO | None) -> None:
            self._file = file or sys.stderr

        def write(self, text: str) -> None:
            with suppress(OSError):
                self._file.write(text)

        def flush(self) -> None:
            with suppress(OSError):
                self._file.flush()

    class TerminalDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            self._file = _Screen(sys.__stderr__)  # type: ignore[assignment]
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def run_input_thread(self) -> None:
            parser, decoder = InputParser(), codecs.getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                if not select.select([self.fileno], [], [], 0.03)[0]:
                    events = parser.tick()
                elif data := self._read():
                    events = parser.feed(decoder.decode(data))
                else:  # The terminal is gone, perhaps with no signal.
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                for event in events:
                    self.process_message(event)

        def _read(self) -> bytes:
            try:
                return os.read(self.fileno, 1 << 16)
            except OSError:
                return b""
