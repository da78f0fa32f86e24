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

    from textual.drivers.linux_driver import LinuxDriver

    _HUNG_UP = 129

    class TerminalDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            parser, decoder = InputParser(), codecs.getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.03)[0]:
                    events = parser.feed(decoder.decode(self._read()))
                else:
                    events = parser.tick()
                for event in events:
                    self.process_message(event)

        def _read(self) -> bytes:
            with suppress(OSError):
                data = os.read(self.fileno, 1 << 16)
                if data:
                    return data
            # The terminal is gone, perhaps with no signal. Every line is saved already, and an orderly exit would
            # wait to write to the terminal while it kept the game locked.
            os._exit(_HUNG_UP)
