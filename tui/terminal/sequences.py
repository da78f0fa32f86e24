"""Cutting a terminal's input into keys, pastes and escape sequences.

Textual's parser reads Esc and a letter as one key, types unknown sequences into the line, and can be crashed by a
terminal's reports. So it is shown only one whole sequence at a time, and only its keys and clicks are taken.
"""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M...|\[[0-?]*[ -/]*[@-~]|O[A-DFHMP-Sj-y]|[\]P_][^\x07\x1b\r]*(?:\x07|\x1b\\))", re.DOTALL
)
_UNFINISHED = re.compile(r"\x1b(?:O|\[\[|\[M.{0,2}|\[[0-?]*\$?)?", re.DOTALL)
_LONGEST_KNOWN = 32
# In seconds. The rest of a sequence may be slow over a network, but the Esc key must not feel slow.
_WAIT_AFTER_ESC, _WAIT_IN_SEQUENCE = 0.05, 1.0

# Keys that a terminal sends after an Esc when Alt or Option is held. Any other key after an Esc is taken by itself.
_ALT_KEYS = {
    "\x7f": "alt+backspace",
    "\x08": "alt+backspace",
    "\x1b[3~": "alt+delete",
    "\x1b[D": "alt+left",
    "\x1bOD": "alt+left",
    "\x1b[C": "alt+right",
    "\x1bOC": "alt+right",
    "\x1b[A": "alt+up",
    "\x1b[B": "alt+down",
    "b": "alt+left",
    "f": "alt+right",
    "d": "alt+delete",
}
_MAY_START_A_LINE = ("b", "f", "d", "\x1b[A")  # Up recalls one.
_ALT_KEY = re.compile(f"{_ESC}({'|'.join(map(re.escape, _ALT_KEYS))})")

# The kitty protocol, which Textual always asks for on Windows, and xterm's form of the same.
_KITTY = re.compile(r"\x1b\[(?P<code>\d+)(?::\d*)*(?:;(?P<held>\d*)(?::(?P<event>\d))?)?(?:;(?P<text>[\d:]+))?u")
_XTERM = re.compile(r"\x1b\[27;(?P<held>\d+);(?P<code>\d+)~")
_SHIFT, _ALT, _CTRL, _CAPS_LOCK = 1, 2, 4, 64
_RELEASE = "3"
_KEYPAD = dict(
    enumerate([*"0123456789./*-+\r=,", *(f"\x1b[{end}" for end in (*"DCAB", "5~", "6~", *"HF", "2~", "3~"))], 57399)
)
_PAST_FUNCTION_KEYS = 63744

_WANTED = (
    events.Key,
    events.MouseDown,
    events.MouseMove,
    events.MouseUp,
    events.MouseScrollUp,
    events.MouseScrollDown,
    messages.TerminalSupportsSynchronizedOutput,
)


class InputParser:
    """Turns a terminal's input into key, mouse and paste events. It stands in for Textual's XTermParser."""

    def __init__(self, debug: bool = False) -> None:
        self._waiting = ""
        self._since = 0.0
        self._after_return = False

    def feed(self, text: str) -> Iterator[Message]:
        text, at, fresh_from = self._waiting + text, 0, len(self._waiting)
        self._since = time.monotonic()
        while at < len(text):
            after_return, self._after_return = self._after_return, text[at] == "\r"
            if text.startswith(_PASTE_START, at):
                end = text.find(_PASTE_END, at)
                if end < 0:
                    break
                yield events.Paste(text[at + len(_PASTE_START) : end].replace("\0", ""))
                at = end + len(_PASTE_END)
            elif _UNFINISHED.fullmatch(text, at):
                break
            elif (alt_key := _ALT_KEY.match(text, at)) and not _starts_a_line(alt_key, fresh_from):
                yield events.Key(_ALT_KEYS[alt_key[1]], None)
                at = alt_key.end()
            elif sequence := _SEQUENCE.match(text, at):
                yield from _read(_as_plain_keys(sequence[0]))
                at = sequence.end()
            else:
                # Until the app has the terminal, Enter arrives as a line feed.
                if not (text[at] == "\n" and after_return):
                    yield from _read([text[at].replace("\n", "\r")])
                at += 1
        self._waiting = text[at:]

    def tick(self) -> Iterator[Message]:
        """Stop waiting for the rest of a sequence that is overdue, and yield it as a key or a paste if it is one."""
        waiting = self._waiting
        if waiting and time.monotonic() - self._since > (_WAIT_AFTER_ESC if waiting == _ESC else _WAIT_IN_SEQUENCE):
            self._waiting = ""
            if waiting.startswith(_PASTE_START):
                yield events.Paste(waiting.removeprefix(_PASTE_START))
            elif len(waiting) <= 2:
                yield from _read(waiting)


def _starts_a_line(alt_key: re.Match[str], fresh_from: int) -> bool:
    """Return whether what looks like Alt with a key is really Esc, followed by the first key of a new line.

    It is if the two arrived in separate reads, or text follows them. The latest read starts at index `fresh_from`.
    """
    if alt_key[1] not in _MAY_START_A_LINE:
        return False
    came_apart = alt_key.start() < fresh_from
    following = alt_key.string[alt_key.end() : alt_key.end() + 1]
    return came_apart or following not in ("", _ESC)


def _read(pieces: Iterable[str]) -> Iterator[Message]:
    for piece in pieces:
        if piece == _ESC:
            yield events.Key("escape", None)
        elif alt_key := _ALT_KEY.fullmatch(piece):
            yield events.Key(_ALT_KEYS[alt_key[1]], None)
        elif len(piece) <= _LONGEST_KNOWN:
            with suppress(ValueError, OverflowError):
                yield from _read_with_textual(piece)


def _read_with_textual(piece: str) -> list[Message]:
    found: list[Message] = [event for event in XTermParser().feed(piece) if isinstance(event, _WANTED)]
    match found:
        case [events.MouseMove(button=0)]:  # Only a drag is of use.
            return []
        # With the kitty protocol off, this is how Textual reports Alt with an arrow, Home, Delete and the like.
        case [events.Key(key="escape"), events.Key(key=key)]:
            return [events.Key(f"alt+{key}", None)]
    return found


def _as_plain_keys(sequence: str) -> list[str]:
    """Rewrite a key in kitty's or xterm's extended form as a plain terminal would send it. Shift+Enter is Enter."""
    match = len(sequence) < 200 and (_KITTY.fullmatch(sequence) or _XTERM.fullmatch(sequence))
    if not match:
        return [sequence]
    code, held, text = int(match["code"]), int(match["held"] or 1) - 1, match.groupdict().get("text")
    if match.groupdict().get("event") == _RELEASE:
        return []
    if code in _KEYPAD:
        return [_KEYPAD[code]]
    codes = [int(each) for each in text.split(":") if each] if text else [code]
    letters = [chr(each) for each in codes if each < 0xD800 or _PAST_FUNCTION_KEYS <= each <= sys.maxunicode]
    if letters == ["\t"] and held & _SHIFT:
        return ["\x1b[Z"]
    if held & (_ALT | _CTRL) and letters == ["\x7f"]:
        return [f"{_ESC}\x7f"]
    if held & (_ALT | _CTRL) == _ALT and not text and "".join(letters) in _ALT_KEYS:
        return [_ESC + letters[0]]
    if held & _CTRL and not text and letters and "a" <= letters[0] <= "z":
        return [chr(code - ord("a") + 1)]
    if held & (_SHIFT | _CAPS_LOCK) and not text:
        return list("".join(letters).upper())
    return letters
