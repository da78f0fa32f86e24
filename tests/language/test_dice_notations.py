"""However dice or a launch are written, they are read as meant, asked about or refused, and never misread."""

import pytest
from hypothesis import given

from fizzle.core.errors import Refusal
from fizzle.core.language.tokens import clean
from fizzle.core.playing import Ambiguous, play
from support.games import randoms
from support.play import Table

ONE_SHOT = ["l 9 gev"]
SHOTS = ["l 9 4gev"]
FLYING = ["l 9"]
FIZZLE = ["l 9", "d"]
DAMAGE = ["unit mk5 as Thor", "l 9", "d 12", "c 2: Thor"]
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}

CLEAR_NOTATIONS = [
    "{total}",
    "{total:02}",
    "{plus}",
    "{spaced_plus} = {total}",
    "{plus} ({total})",
    "({tight})",
    "({tight}) {total}",
    "[{tight}] {total}",
    "[{total}]",
    "{n}d6 = {total}",
    "{n}d6: [{commas}] = {total}",
    "{n}d6 = ({plus}) = {total}",
    "{total} ⟵ [{commas}] {n}d6",
    "Result: {n}d6 ({commas}) Total: {total}",
]
DOUBTFUL_NOTATIONS = [
    "{total} = {plus}",
    "{total} ({commas})",
    "{n}D6 ({commas}) = `{total}`",
    "` {total} ` ⟵ [{bold}] {n}d6",
    "**{total}**",
    "**Result**: {n}d6 ({bold}) **Total:** {total}",
    "Roll: `[{commas}]` Result: `{total}`",
    "rolling {n}d6 ({spaced_plus}) = {total}",
    "[{commas}] [{total}]",
    "{tight}",
    "{plus} {total}",
    "{total} {plus}",
    "{commas} = {total}",
    "{brackets}",
]


def _write(notation, faces):
    words = list(map(str, faces))
    return notation.format(
        n=len(faces),
        total=sum(faces),
        plus="+".join(words),
        spaced_plus=" + ".join(words),
        tight=",".join(words),
        commas=", ".join(words),
        bold=", ".join(f"**{word}**" for word in words),
        brackets="".join(f"[{word}]" for word in words),
    )


def _played(game, line):
    return play(game, clean(line), lambda: 4)


def _readings(game, line):
    """Each way in which the line could be played. No choice, and no recorded text, may be in doubt itself."""
    try:
        readings = [_played(game, line)]
    except Ambiguous as ambiguous:
        readings = [_played(game, choice.line) for choice in ambiguous.choices]
    except Refusal:
        return []
    for played in readings:
        assert _played(game, played.step.text).game == played.game
    return readings


def _totals(game, line):
    return [[die.total for die in played.step.dice] for played in _readings(game, line)]


def _game(*lines):
    return Table(*lines).session.game


OCCASIONS = [
    (_game("l 9 8gev"), "", [2, 2, 2, 2]),
    (_game(*FLYING), "fire 4 gev = ", [2, 2]),
    (_game(*FLYING), "d ", [3, 2]),
    (_game(*FIZZLE), "", [3, 2]),
]


@given(randoms)
def test_rolls_are_never_read_as_other_rolls(random):
    game, order, sizes = random.choice(OCCASIONS)
    rolls = [[random.randint(1, 6) for _ in range(size)] for size in sizes[: random.randint(1, len(sizes))]]
    meant = [sum(faces) for faces in rolls]
    for notation in (*random.sample(CLEAR_NOTATIONS, 4), random.choice(DOUBTFUL_NOTATIONS)):
        gap = random.choice([" ", ", ", "; ", " and "])
        line = order + gap.join(_write(notation, faces) for faces in rolls)
        if random.random() < 0.1:
            line = line.translate(WIDE)
        readings = _totals(game, line)
        assert meant in readings or (not readings and notation in DOUBTFUL_NOTATIONS), line
        if notation in CLEAR_NOTATIONS and (len(rolls) == 1 or gap in (", ", "; ")):
            assert readings == [meant], line


@given(randoms)
def test_a_wrong_total_or_the_wrong_dice_are_refused(random):
    game, faces = OCCASIONS[0][0], [random.randint(1, 6), random.randint(1, 6)]
    for notation in CLEAR_NOTATIONS:
        if "{total}" in notation and any(part in notation for part in ("plus", "tight", "commas", "bold")):
            assert not _readings(game, _write(notation.replace("{total}", str(sum(faces) % 11 + 2)), faces))
        if "{n}" in notation:
            assert not _readings(game, _write(notation, random.choice([faces[:1], [*faces, 1]])))


@given(randoms)
def test_a_launch_is_never_read_as_another(random):
    game = _game("map gev")
    start, stop, target = (f"{column:02}{random.randint(1, 20):02}" for column in random.sample(range(1, 20), 3))
    meant = _played(game, f"launch {start} to {target} via {stop}").game
    for link in ("-", " - ", "–"):
        assert _played(game, f"l {link.join([start, stop, target])}").game == meant
    length, count = random.randint(5, 9), random.randint(2, 9)
    meant = _played(game, f"launch {length} fire {count} gev").game
    for form in ("l {} {}gev", "l{} {} gev", "l {}\u3000{}\u00a0gev", "l {}{}gev"):
        found = [played.game for played in _readings(game, form.format(length, count))]
        assert meant in found or (not found and "{}{}" in form)


@pytest.mark.parametrize(
    ("before", "line", "readings"),
    [
        (SHOTS, "6,6 5,4", [[6, 6, 5, 4], [12, 9]]),
        (SHOTS, "6 6, 5 4", [[6, 6, 5, 4], [12, 9]]),
        (SHOTS, "6, 6; 5, 4", [[6, 6, 5, 4], [12, 9]]),
        (SHOTS, "6,5", [[6, 5], [11]]),
        (SHOTS, "9 6,5", [[9, 6, 5], [9, 11]]),
        (SHOTS, "4+6 10", [[10, 10], [10]]),
        (ONE_SHOT, "6,5", [[11]]),
        (SHOTS, "10, 11, 9", [[10, 11, 9]]),
        (SHOTS, "5, 4 and 6", [[5, 4, 6]]),
        (SHOTS, "6,5,4", [[6, 5, 4]]),
        (SHOTS, "5 5", [[5, 5]]),
        (SHOTS, "3+4 (7)", [[7]]),
        (SHOTS, "１０", [[10]]),
        *((SHOTS, line, []) for line in ("1d6 (6) = 6", "d6 (6)", "2d6", "2d6+1 (3, 4) = 8", "2d8 = 7", "7 = 8")),
        *((SHOTS, line, []) for line in ("2*3", "**2**3", "(3, 4", "7 total", "[6,5] 9", "~~3~~ 4")),
        (FIZZLE, "(1,1,1) 3", [[3]]),
        (FIZZLE, "1,1,1 4,5", [[3, 9]]),
        (FIZZLE, "3,4", [[3, 4]]),
        (FIZZLE, "2d6 = 9", []),
        (DAMAGE, "6,5 4,3", [[6, 5, 4, 3]]),
        (DAMAGE, "3d6 (6, 2, 5) = 13", [[6, 2, 5]]),
        (DAMAGE, "2d6 = 6", []),
        (ONE_SHOT, "10 gev", [[], [10]]),
    ],
)
def test_the_readings_of_a_line(before, line, readings):
    assert _totals(_game(*before), line) == readings


def test_full_width_names_and_notes_are_left_alone():
    table = Table(
        "unit ２ hvy", "unit mk5 as Ｔｈｏｒ１", "ｎｏｔｅ　１０点", "l ９ Ｔｈｏｒ１，２ gev", "adjust ＋２ 旧１"
    )
    assert [step.text for step in table.session.record.steps] == [
        "unit 2 hvy",
        'unit mk5 as "Ｔｈｏｒ１"',
        "note １０点",
        'launch 9 fire "Ｔｈｏｒ１", 2 gev',
        "adjust +2 旧１",
    ]
