"""Every word that the example scripts put before the referee."""

import pytest

from fizzle.core.views.prompt import prompt
from support.play import EXAMPLES, FIXTURES, Table


@pytest.mark.parametrize("path", [*sorted(EXAMPLES.glob("*.txt")), FIXTURES / "river-line.txt"], ids=lambda p: p.stem)
def test_snapshot_of_the_answers_and_prompts(path, assert_as_kept):
    table, transcript = Table(), []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            transcript += [f"? {prompt(table.session.game)}", f"> {line}", table.play(line).said, ""]
    assert_as_kept(f"transcript-{path.stem}", "\n".join(transcript))
