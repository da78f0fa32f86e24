"""Scripts give the same lines however an editor or a shell encoded them."""

import io
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.limits import SCRIPT_BYTES
from fizzle.tui.files import lines_of, read_lines

# Each form is a codec and the byte-order mark, if any, that comes first.
MARKED = [(codec, "\N{BYTE ORDER MARK}") for codec in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]
UNICODE = [("utf-8", ""), *MARKED]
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


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_with_its_cause(tmp_path, codec):
    with pytest.raises(Refusal, match="no byte-order mark"):
        loaded(tmp_path, "turn\n".encode(codec))


def test_piped_utf_16_is_refused_with_its_cause():
    source, sink = os.pipe()
    with io.FileIO(sink, "w") as writer:
        writer.write("turn\r\nturn\r\n".encode("utf-16"))
    with pytest.raises(Refusal, match="UTF-16 that is piped"):
        list(lines_of(io.BufferedReader(io.FileIO(source))))


def test_an_empty_file_has_no_lines(tmp_path):
    assert loaded(tmp_path, b"") == []


@pytest.mark.parametrize(("codec", "mark"), [("utf-8", ""), MARKED[0], ("cp1252", "")])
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
    data = ("x" * 5 * SCRIPT_BYTES).encode(codec)
    stream = io.BufferedReader(io.BytesIO(data))
    reached = []
    stream.raw.close = lambda: reached.append(stream.raw.tell())
    with pytest.raises(Refusal, match="at most 5,000,000 bytes"):
        list(lines_of(stream))
    assert reached[0] < len(data)
