"""A real program in a pseudo-terminal, with a screen that can be read."""

import os
import re
import signal
import time

import pexpect
import pyte

from support.play import FIZZLE


def spawn(command, size=(80, 24), **options):
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    environment = {name: value for name, value in environment.items() if name not in ("COLUMNS", "LINES")}
    child = pexpect.spawn(command[0], list(command[1:]), dimensions=size[::-1], env=environment, **options)
    child.delaybeforesend = None
    return child


class Terminal:
    def __init__(self, *arguments, size=(80, 24), program=FIZZLE, **options):
        self.child = spawn([str(program), *map(str, arguments)], size, **options)
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)
        assert b"Traceback" not in self.output

    @property
    def text(self):
        return "\n".join(
            "".join(row[x].data for x in range(self.screen.columns)) for _, row in sorted(self.screen.buffer.items())
        )

    def read(self, seconds=0.05):
        """Whether the program is still there."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self._stream.feed(data)
        return True

    @property
    def answers(self):
        """Every row that the log has shown as its latest answer.

        The Dice pane previews a line in the same words before Enter, so words alone do not show that it was played.
        """
        uncoloured = re.sub(r"\x1b\[[0-9;]*m", "", self.output.decode(errors="replace"))
        return "\n".join(re.findall(r"▌([^\x1b\r\n]*)", uncoloured))

    def wait_for(self, *texts):
        return self._wait(texts, lambda: self.text)

    def wait_for_answer(self, *texts):
        return self._wait(texts, lambda: self.answers)

    def _wait(self, texts, shown):
        deadline = time.monotonic() + 30
        while not all(text in shown() for text in texts):
            assert self.read() and time.monotonic() < deadline, f"never saw {texts} in\n{self.text}"
        return self

    def enter(self, *lines):
        self.child.send("".join(f"{line}\r" for line in lines))
        return self

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def kill(self):
        self.child.kill(signal.SIGKILL)
        self.exit_status()

    def exit_status(self):
        deadline = time.monotonic() + 30
        while self.read():
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
        self.child.close()
        return self.child.exitstatus
