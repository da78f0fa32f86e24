"""The readers are held to the grammar on the manual's page, in both directions."""

from functools import cache
from random import Random

import pytest

from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.catalogue import VERBS
from fizzle.core.language.reader import Loose
from fizzle.core.language.reading import readings
from support.grammar import LINES, PAGE, RULES, Maker, Recogniser, leaves, word_classes, words_of
from support.play import Table

SET_UP = [
    "map G1",
    "side red",
    "unit mcrl 0101, hvy 0712",
    "side blue",
    'unit gev 1010, mk5 0305 as Thor, lt 1518 as "Big Al"',
    "launch 9",
]
OWN_SAMPLES = {
    "Map": {"BOARD": "G1|G2|S1|S2|S9"},
    "Unit": {"TYPE": "mk3|Mark V|Fencer|mk4|hvy|Light Tank|inf|laser", "PART": "treads|main|missiles|ap"},
}
"""Words that suit one rule better than the usual samples do."""
LINES_OF_A_RULE = 250
LEAST_SHARE_READ = 2 / 3


@cache
def game_for(rule):
    if rule == "Damage":
        return Table("launch 9", "d 12", "caught hvy at 3").session.game
    return Table(*SET_UP, "fire 3 needs 11 = 2 3").session.game


@cache
def made_from(rule):
    random, classes = Random(rule), word_classes(game_for(rule))
    classes |= {name: (samples, classes[name][1]) for name, samples in OWN_SAMPLES.get(rule, {}).items()}
    return [Maker(random, classes, rule) for _ in range(LINES_OF_A_RULE)]


@cache
def refusal_of(rule, line):
    try:
        readings(game_for(rule), line)
    except Refusal as refusal:
        return refusal
    return None


def test_every_verb_starts_a_rule_and_every_rule_starts_with_a_verb():
    first_words = {
        made.words[0] for rule in LINES if rule not in ("Dice", "Damage", "Shots") for made in made_from(rule)
    }
    assert first_words | {"dice"} == VERBS.keys()


def test_every_word_in_capitals_is_explained_on_the_page():
    used = {name for rule in RULES.values() for kind, name in leaves(rule) if kind == "class"}
    assert used == word_classes(game_for("Launch")).keys()
    assert [name for name in used if f"`{name}`" not in PAGE.read_text(encoding="utf-8")] == []


@pytest.mark.parametrize("rule", LINES)
def test_lines_made_from_the_grammar_are_read(rule):
    refused = [(made, refusal) for made in made_from(rule) if (refusal := refusal_of(rule, made.line))]
    unread = {
        made.line: str(refusal)
        for made, refusal in refused
        if isinstance(refusal, Malformed) and not isinstance(refusal, Loose)
        if not made.runs_on
    }
    assert not unread, sorted(unread.items(), key=lambda item: len(item[0]))[:5]
    assert 1 - len(refused) / LINES_OF_A_RULE >= LEAST_SHARE_READ


def test_every_word_of_the_grammar_is_in_some_line_that_is_read():
    written = {leaf for rule in RULES.values() for leaf in leaves(rule) if leaf[0] != "rule"}
    read = (made for rule in LINES for made in made_from(rule) if not refusal_of(rule, made.line))
    unread = written - {leaf for made in read for leaf in made.leaves}
    random, classes = Random(0), word_classes(game_for("Set"))
    for made in (Maker(random, classes, "Set") for _ in range(3000)):  # The rarest words are those of settings.
        if made.leaves & unread and not refusal_of("Set", made.line):
            unread -= made.leaves
    assert unread == set()


def altered(random, words, spare_words):
    words, index = list(words), random.randrange(len(words))
    match random.choice(["insert", "drop", "swap", "double"]):
        case "insert":
            words.insert(index + 1, random.choice(spare_words))
        case "drop":
            del words[index]
        case "swap":
            words[index : index + 2] = reversed(words[index : index + 2])
        case "double":
            words.insert(index, words[index])
    return " ".join(words)


@pytest.mark.parametrize("rule", LINES)
def test_altered_lines_that_the_grammar_does_not_allow_are_never_read(rule):
    random, classes = Random(rule), word_classes(game_for(rule))
    spare_words = [*(word for made in made_from(rule) for word in made.words[1:]), "the", "please", "7", "0909", ","]
    lines = {altered(random, made.words, spare_words) for made in made_from(rule) for _ in range(3)}
    read = [line for line in lines if line and not refusal_of(rule, line)]
    assert len(read) < len(lines)
    outside = [line for line in read if not Recogniser(classes, words_of(line)).allows()]
    assert not outside, sorted(outside, key=len)[:8]


@pytest.mark.parametrize("line", ["launch 9 9", "unit cp (30)", "fire gev please", "turn red 4", "2d6", "set Thor"])
def test_the_recogniser_can_say_no(line):
    assert not Recogniser(word_classes(game_for("Launch")), words_of(line)).allows()
