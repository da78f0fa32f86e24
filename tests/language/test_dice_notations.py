"""However dice or a launch are written, they are read as meant, asked about or refused, and never misread."""

import pytest
from hypothesis import given

from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.dice import line_of
from fizzle.core.language.tokens import clean
from fizzle.core.model.events.common import Die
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
    "{total} = {plus}",
    "{plus} ({total})",
    "({tight})",
    "({tight}) {total}",
    "[{tight}] {total}",
    "{total} ({commas})",
    "[{total}]",
    "{n}d6 = {total}",
    "{n}d6: [{commas}] = {total}",
    "{n}D6 ({commas}) = `{total}`",
    "{n}d6 = ({plus}) = {total}",
    "{total} ⟵ [{commas}] {n}d6",
    "` {total} ` ⟵ [{bold}] {n}d6",
    "**{total}**",
    "Result: {n}d6 ({commas}) Total: {total}",
    "**Result**: {n}d6 ({bold}) **Total:** {total}",
    "Roll: `[{commas}]` Result: `{total}`",
    "rolling {n}d6 ({spaced_plus}) = {total}",
]
DOUBTFUL_NOTATIONS = ["{tight}", "{plus} {total}", "{total} {plus}", "{commas} = {total}", "{brackets}"]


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
    for link in ("-", " - ", "–", "->", " → ", " to "):
        assert _played(game, f"l {link.join([start, stop, target])}").game == meant
    assert _played(game, f"l {start} via {stop}-{target}").game == meant
    length, count = random.randint(5, 9), random.randint(2, 9)
    meant = _played(game, f"launch {length} fire {count} gev").game
    for form in ("l {} {}gev", "l{} {} gev", "l {}\u3000{}\u00a0gev", "l {}{}gev", "l {}{} gev", "l{}{} gev"):
        assert meant in [played.game for played in _readings(game, form.format(length, count))]


@pytest.mark.parametrize(
    ("before", "line", "readings"),
    [
        (SHOTS, "6,6 5,4", [[6, 6, 5, 4], [12, 9]]),
        (SHOTS, "6 6, 5 4", [[6, 6, 5, 4], [12, 9]]),
        (SHOTS, "6, 6; 5, 4", [[6, 6, 5, 4], [12, 9]]),
        (SHOTS, "6,5", [[6, 5], [11]]),
        (SHOTS, "9 6,5", [[9, 6, 5], [9, 11]]),
        (SHOTS, "2d6: 6, 5", [[6, 5], [11]]),
        (SHOTS, "4+6 10", [[10, 10], [10]]),
        (ONE_SHOT, "6,5", [[11]]),
        (SHOTS, "10, 11, 9", [[10, 11, 9]]),
        (SHOTS, "5, 4 and 6", [[5, 4, 6]]),
        (SHOTS, "6,5,4", [[6, 5, 4]]),
        (SHOTS, "5 5", [[5, 5]]),
        (SHOTS, "3+4 (7)", [[7]]),
        (SHOTS, "(3)+(4)", [[7]]),
        (SHOTS, "@Ann 🎲 **Result:** 2d6 (3, 4) **Total:** 7", [[7]]),
        (SHOTS, "🎲 Ann Request: `[2d6]` Roll: `[5, 3]` Result: `8`", [[8]]),
        (SHOTS, "１０", [[10]]),
        *((SHOTS, line, []) for line in ("1d6 (6) = 6", "d6 (6)", "2d6", "2d6+1 (3, 4) = 8", "2d8 = 7", "7 = 8")),
        *((SHOTS, line, []) for line in ("2*3", "**2**3", "(3, 4", "7 total", "[6,5] 9", "~~3~~ 4")),
        (FIZZLE, "(1,1,1) 3", [[3]]),
        (FIZZLE, "1,1,1 4,5", [[3, 9]]),
        (FIZZLE, "3,4", [[3, 4]]),
        (FIZZLE, "2d6 = 9", []),
        (DAMAGE, "05 06", [[5, 6]]),
        (DAMAGE, "6,5 4,3", [[6, 5, 4, 3]]),
        (DAMAGE, "3d6 (6, 2, 5) = 13", [[6, 2, 5]]),
        (DAMAGE, "2d6 = 6", []),
        (DAMAGE, "2 6 (6)", [[2, 6]]),
        (FLYING, "d 310", [[], [3, 10]]),
        (FLYING, "d 1210", [[], [12, 10]]),
        (FLYING, "d 345", [[], [12]]),
        (FLYING, "d 0310", [[]]),
        (["map gev", *FLYING], "d 310", [[]]),
        (FLYING, "d at 0712 9", [[], [9]]),
        (ONE_SHOT, "10 gev", [[], [10]]),
    ],
)
def test_the_readings_of_a_line(before, line, readings):
    assert _totals(_game(*before), line) == readings


@pytest.mark.parametrize(
    ("before", "line", "kept", "other"),
    [
        (SHOTS, "6,6 5,4", "6 6 5 4", "6+6 5+4"),
        (FLYING, "d 310", "d at 0310", "d 3 10"),
        ([], "l 92 gev", "l 92 fire gev", "l 9 2 gev"),
        ([], "l 9 as Big Howitzer", "l 9 as Big fire Howitzer", 'l 9 as "Big Howitzer"'),
        (["unit gev as d", *FLYING], "d", "detonate", "fire d"),
    ],
)
def test_a_script_keeps_the_released_meaning_and_is_told_the_other(before, line, kept, other):
    played = play(_game(*before), line, lambda: 4)
    assert played.step.text == kept
    assert f"`{other}`" in played.ambiguous


@pytest.mark.parametrize(
    ("before", "line", "kept"),
    [
        (FLYING, "undo #2", "undo"),
        (FLYING, "d #1", "d"),
        ([], "map ogre#3", "map ogre"),
        (SHOTS, "[6,5] 9", "6+5 9"),
    ],
)
def test_an_outdated_line_is_refused_in_the_app_and_played_in_a_script(before, line, kept):
    game = _game(*before)
    played = play(game, line, lambda: 4)
    assert (played.step.text, len(played.notices), _readings(game, line)) == (kept, 1, [])


@given(randoms)
def test_dice_that_the_record_writes_have_one_reading(random):
    throws = [(random.randint(1, 3), random.randint(1, 3)) for _ in range(random.randint(1, 4))]
    dice = [Die(sum(faces), random.choice([faces, ()])) for faces in throws]
    line = line_of(random.choice(["", "roll"]), dice)
    assert _totals(OCCASIONS[0][0], line) == [list(map(sum, throws))]


def test_full_width_names_and_notes_are_left_alone():
    table = Table(
        "unit ２ hvy", "unit mk5 as Ｔｈｏｒ１", "ｎｏｔｅ　１０点", "l ９ Ｔｈｏｒ１，２ gev", "adjust ＋２ 旧１"
    )
    assert [step.text for step in table.session.record.steps] == [
        "unit 2 hvy",
        "unit mk5 as Ｔｈｏｒ１",
        "note １０点",
        "l 9 Ｔｈｏｒ１,2 gev",
        "adjust +2 旧１",
    ]
