"""Scripts give the same lines however an editor or a shell encoded them."""

import io
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.limits import SCRIPT_BYTES
from fizzle.tui.files import lines_of, read_lines

# Each form is a codec and the byte-order mark, if any, that comes first.
UNICODE = [
    (codec, mark)
    for codec in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    for mark in ("", "\N{BYTE ORDER MARK}")
]
FORMS = [*UNICODE, ("cp1252", "")]
WESTERN = ["c", "é", "6 6", "note café", "note “it’s”", "note – — …", "note ½ × ° ± €", "\nside Zoë\n\nturn"]


def loaded(tmp_path, data):
    path = tmp_path / "script.txt"
    path.write_bytes(data)
    return read_lines(str(path))


@pytest.mark.parametrize(("codec", "mark"), FORMS)
@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\r"])
def test_short_western_scripts(tmp_path, codec, mark, ending):
    for text in WESTERN:
        assert loaded(tmp_path, (mark + text + ending).encode(codec)) == text.split("\n")


@pytest.mark.parametrize(("codec", "mark"), UNICODE)
def test_other_alphabets_and_emoji(tmp_path, codec, mark):
    for text in ("note 🚀", "note 日本語", "note Привет"):
        assert loaded(tmp_path, f"{mark}{text}\n".encode(codec)) == [text]


def test_a_stray_windows_byte_does_not_spoil_the_utf_8_around_it(tmp_path):
    assert loaded(tmp_path, b"side Zo\xc3\xab\nnote Zo\xc3\xab\x92s\n") == ["side Zoë", "note Zoë’s"]


def test_an_empty_file_has_no_lines(tmp_path):
    assert loaded(tmp_path, b"") == []


@pytest.mark.parametrize(("codec", "mark"), FORMS)
def test_a_pipe_gives_each_line_before_the_next_is_written(codec, mark):
    source, sink = os.pipe()
    with io.BufferedReader(io.FileIO(source)) as stream, ThreadPoolExecutor(1) as pool, io.FileIO(sink, "w") as writer:
        lines = lines_of(stream)
        writer.write(mark.encode(codec))
        for text in ("c", "note café", "note “it’s”"):
            writer.write(f"{text}\n".encode(codec))
            assert pool.submit(next, lines).result(timeout=10) == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_a_file_over_the_limit_is_refused_before_its_end(codec):
    data = ("x" * 2 * SCRIPT_BYTES).encode(codec)
    stream = io.BufferedReader(io.BytesIO(data))
    reached = []
    stream.raw.close = lambda: reached.append(stream.raw.tell())
    with pytest.raises(Refusal, match="at most 5,000,000 bytes"):
        list(lines_of(stream))
    assert reached[0] < len(data)
