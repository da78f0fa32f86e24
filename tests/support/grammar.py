"""The manual's grammar, read from its page: making lines from it, and telling whether it allows a line.

It shares the tokeniser and the vocabulary with Fizzle, and none of the readers.
"""

import re
from itertools import pairwise, permutations

from fizzle.core.language import words as vocabulary
from fizzle.core.language.tokens import tokens_of
from support.manual import blocks
from support.play import ROOT

PAGE = ROOT / "docs" / "grammar.md"
_LONGEST_PHRASE = 6
_CHANCE_OF_MORE = 0.25


def _parse(text):
    """Return a rule's right-hand side as nested tuples, each of which starts with its kind."""
    symbols = re.findall(r'"[^"]+"|\.\.\.|\w+|\S', text)[::-1]

    def parted_by(mark, kind, read):
        parts = [read()]
        while symbols and symbols[-1] == mark:
            symbols.pop()
            parts.append(read())
        return parts[0] if len(parts) == 1 else (kind, *parts)

    def choice():
        return parted_by("|", "either", lambda: parted_by("&", "any order", sequence))

    def sequence():
        parts = []
        while symbols and symbols[-1] not in "|&)]}":
            symbol = symbols.pop()
            parts.append(("list", parts.pop()) if symbol == "..." else single(symbol))
        return ("sequence", *parts)

    def single(symbol):
        if symbol in "([{":
            inner = choice()
            assert symbol + symbols.pop() in ("()", "[]", "{}"), text
            return {"(": inner, "[": ("optional", inner), "{": ("repeated", inner)}[symbol]
        if symbol.isupper():
            return ("class", symbol)
        return ("rule", symbol) if symbol.istitle() else ("word", symbol.strip('"'))

    whole = choice()
    assert not symbols, text
    return whole


def _rules():
    _, *parts = re.split(r"^(\w+) += ", "".join(blocks(PAGE, "grammar")), flags=re.MULTILINE)
    return {name: _parse(text) for name, text in zip(parts[::2], parts[1::2], strict=True)}


RULES = _rules()


def leaves(node):
    """Yield the words, classes and rules that are written in a rule."""
    if node[0] in ("word", "class", "rule"):
        yield node
    else:
        for part in node[1:]:
            yield from leaves(part)


_USED = {name for rule in RULES.values() for kind, name in leaves(rule) if kind == "rule"}
LINES = [*(name for name in RULES if name not in _USED), "Place", "Fire", "Shots"]
"""The rules that are whole lines."""


def _like(pattern):
    return re.compile(pattern).fullmatch


def _among(phrases):
    return lambda text: vocabulary.spelling(text.split()) in phrases and not text.startswith("-") and "- " not in text


def _are_steps(text):
    numbers = text.replace("g1-", "").split()
    if not all(re.fullmatch("[0-9]{4}", number) for number in numbers):
        return False
    return all(abs(int(a[:2]) - int(b[:2])) <= 2 >= abs(int(a[2:]) - int(b[2:])) for a, b in pairwise(numbers))


def word_classes(game):
    """Return each word in capitals, with some samples of it and a test for it. The game must suit the samples."""
    types = vocabulary.type_words(game.rules).meanings
    units = game.units.values()
    in_words = _among(vocabulary.NUMBER_WORDS.meanings)

    def types_that(fits):
        return _among({words for words, code in types.items() if fits(game.rules.types[code].kind, code)})

    def named(names):
        return lambda text: text.strip('"') in {name.casefold() for name in names}

    guns = {words for words, part in vocabulary.PART_WORDS.meanings.items() if part in game.rules.weapons}
    ogres = [unit.name for unit in units if game.type_of(unit).kind == "ogre"]
    return {
        "NUMBER": ("1|6|12", _like("[0-9]+")),
        "SMALL": ("2|3|4|5|6", _like("[0-9]{1,2}")),
        "COUNT": ("2|3|2x|two|a dozen", lambda text: re.fullmatch("[1-9][0-9]{0,2}( [x×])?", text) or in_words(text)),
        "AMOUNT": ("1|2|two|17/60", lambda text: re.fullmatch("[0-9]+( / [0-9]+)?", text) or in_words(text)),
        "LOSS": ("-1|-9", _like("- [0-9]+")),
        "CHANGE": ("+2|-1", _like("[-+] [0-9]+")),
        "HEX": ("0712|1010|0305|1518|G1-0909", _like("(g1-)?[0-9]{3,4}")),
        "STEPS": ("1112 1113|0203 0304 0405", _are_steps),
        "UNIT": ('hvy1|gev1|mcrl1|Thor|"Big Al"|ogre', named([*game.units, "ogre"])),
        "OGRE": ("Thor|ogre", named([*ogres, "ogre"])),
        "CRAWLER": ("mcrl1", named(game.units)),
        "SIDE": ("red|Blue", named(game.sides)),
        "NAME": ('Arrow|Rex|"Iron Duke"', _like(r'"[^"]+"|[^ ",;=]+( [^\w ",;=] ?\w*| #\w+| x\w*)*|[-+#] ?\w+')),
        "QUOTED": ('"Iron Duke"', _like('"[^"]+"')),
        "WORD": ("fire|types", _like(r"\S+")),
        "TEXT": ("friday|the old one", None),
        "TOML": ("units.hvy.needs = 10|readings = false, points.town = 5", None),
        "TYPE": ("hvy|gev|inf|msl|hwz|mk3|cp|Light Tank|hovercraft", _among(types)),
        "OWN_TYPE": ("hvy|Mark V|gev", types_that(lambda _, code: any(unit.type == code for unit in units))),
        "OGRE_TYPE": ("mk5", types_that(lambda kind, _: kind == "ogre")),
        "INFANTRY": ("inf|marines", types_that(lambda kind, _: kind == "infantry")),
        "GUN": ("main|ogre-missile", types_that(lambda kind, _: kind == "weapon")),
        "PART": ("treads|main|missiles|sp|squads|secondary batteries", _among(vocabulary.STRENGTH_WORDS.meanings)),
        "WEAPON": ("main|secondary|missiles|rack", _among(guns)),
        "TERRAIN": ("forest|town|water|woods", _among(vocabulary.TERRAIN_WORDS.meanings)),
        "LAYER": ("forest|woods|road|no-road", _among(vocabulary.LAYER_WORDS.meanings)),
        "SCENERY": ("town|damaged forest|road|bridge", _among(vocabulary.GROUND_WORDS.meanings)),
        "COVER": ("/f|/t|/s|/w|/r", vocabulary.COVER_MARKS.get),
        "DICE": ("2d6", _like("[0-9]+d[0-9]+")),
        "DIGITS": ("625|41|3", _like("[1-6]+")),
        "ROLL": ("1|#2", _like("#?[0-9]+")),
        "BOARD": ("G1", _like("/?[gs][1-9]")),
        "SIZE": ("30x22", _like("[0-9]+ x[0-9]+")),
        "DEFENCE": ("D2", _like("d[0-9]{1,2}")),
        "BULLET": ("2.|2)|-|*", _like("[-—*•·]|[0-9]{1,2} [.)]")),
    }


def words_of(text):
    return [token.word or token.text.casefold() for token in tokens_of(text)]


class Maker:
    """Makes one random line from a rule. Earlier choices are likelier, as the manual puts the usual ones first."""

    def __init__(self, random, classes, rule):
        self._random, self._classes = random, classes
        self.words, self.leaves = [], set()
        self._joints = []
        self._make(RULES[rule])
        self.line = " ".join(self.words)

    @property
    def runs_on(self):
        """Whether an item of a list could be continued by the next one's first word, which the key rules out."""
        for item, start, next_start in self._joints:
            words = words_of(" ".join(self.words[start:]))
            recogniser = Recogniser(self._classes, words)
            recogniser.ends(item, 0)
            if recogniser.furthest > len(words_of(" ".join(self.words[start:next_start]))):
                return True
        return False

    def _more(self):
        return self._random.random() < _CHANCE_OF_MORE

    def _make(self, node):
        kind, *parts = node
        if kind == "word":
            self.words.append(parts[0])
            self.leaves.add(node)
        elif kind == "class":
            self.words.append(self._random.choice(self._classes[parts[0]][0].split("|")))
            self.leaves.add(node)
        elif kind == "rule":
            self._make(RULES[parts[0]])
        elif kind == "either":
            self._make(self._random.choices(parts, [1 / (1 + index) for index in range(len(parts))])[0])
        elif kind == "sequence":
            starts = []
            for before, part in pairwise([None, *parts]):
                if before and part[0] == "repeated":
                    self._joints.append((before, starts[-1], len(self.words)))
                starts.append(len(self.words))
                self._make(part)
        elif kind in ("optional", "any order"):
            for part in self._random.sample(parts, len(parts)):
                if self._more():
                    self._make(part)
        elif kind == "list" or self._more():
            self._make_several(parts[0], has_separators=kind == "list")

    def _make_several(self, item, *, has_separators):
        start = len(self.words)
        self._make(item)
        while self._more():
            if has_separators and not self._more():
                self._make(RULES["Sep"])
            self._joints.append((item, start, len(self.words)))
            start = len(self.words)
            self._make(item)


class Recogniser:
    """Tries every way to match some words against the grammar."""

    def __init__(self, classes, words):
        self._classes, self._words = classes, words
        self._known = {}
        self.furthest = 0
        """How many words the longest attempt has matched."""

    def allows(self):
        return any(len(self._words) in self.ends(RULES[rule], 0) for rule in LINES)

    def ends(self, node, start):
        """Return each place where a match that begins at `start` can end."""
        key = id(node), start
        if key not in self._known:
            self._known[key] = self._ends(node, start)
            self.furthest = max([self.furthest, *self._known[key]])
        return self._known[key]

    def _after(self, parts, starts):
        for part in parts:
            starts = {end for start in starts for end in self.ends(part, start)}
        return starts

    def _ends(self, node, start):
        kind, *parts = node
        if kind == "word":
            wanted = [parts[0]] if parts[0].isalpha() else words_of(parts[0])
            return {start + len(wanted)} if self._words[start : start + len(wanted)] == wanted else set()
        if kind == "class":
            return self._ends_of_a_class(self._classes[parts[0]][1], start)
        if kind == "rule":
            return self.ends(RULES[parts[0]], start)
        if kind == "sequence":
            return self._after(parts, {start})
        if kind == "either":
            return {end for part in parts for end in self.ends(part, start)}
        if kind in ("optional", "any order"):
            orders = (order for size in range(len(parts) + 1) for order in permutations(parts, size))
            return {end for order in orders for end in self._after(order, {start})}
        found = latest = {start} if kind == "repeated" else self.ends(parts[0], start)
        while latest:
            if kind == "list":
                latest = latest | self._after([RULES["Sep"]], latest)
            latest = self._after(parts, latest) - found
            found = found | latest
        return found

    def _ends_of_a_class(self, test, start):
        ends = range(start + 1, len(self._words) + 1)
        if test is None:
            return set(ends)
        return {end for end in ends[:_LONGEST_PHRASE] if test(" ".join(self._words[start:end]))}
