"""Every command survives being written and read again, whatever the units, sides and missiles are called."""

from functools import cache
from random import Random
from typing import get_args

import pytest

from fizzle.core.commands import Command, missiles, requests, table
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases import why_not_a_name
from fizzle.core.language.printer import write
from fizzle.core.language.reading import readings
from fizzle.core.language.tokens import clean
from fizzle.core.model.events.common import Die
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import TERRAINS, UNIT_STATES, Ground
from fizzle.core.model.printed_boards import boards_of
from support.play import Table, hex_of

ONE_WORD_NAMES = """from early safest scenery each with lost left hidden seen points defence f d x a an c l two twenty
    half Vulcan Light Mark ogre woods river 2nd 3rd-Co K/9 Jr. Łódź Straße loose no dead then first last total result D2
    mk hovercraft tank gun battery arm lost1 Mk-9 heavy-1 two-1 off ok t vp dozen odds O'Neil 虎 (x) #7 red"""
NAMES = [*ONE_WORD_NAMES.split(), "Tank #1", "Big Al", "Light Brigade", "4 Horsemen", "A, B", "= b", "Iron Duke."]
FILES = [
    "friday",
    "friday night",
    "a#1",
    "turn",
    "from",
    "to",
    "find",
    "12",
    "a # b",
    "it's",
    "'x'",
    "html",
    "dir/Łódź",
]
MAPS = ["", "map gev", "map G1 S1 / S2 G2 turned"]
TYPES = ["mk5", "hvy", "mcrl", "mk3", "gev", "inf", "building"]
WEAPONS = ["main", "secondary", "missile", "rack"]
SCENERY = [Ground("town"), Ground("forest", damaged=True), Ground(road="intact"), Ground("water", road="intact")]
GAMES_ON_A_MAP = 24


@cache
def board_of(line):
    return Table(line).session.game.board


class Maker:
    """A game with awkward names, and a method for each class of command that makes a random one in that game."""

    def __init__(self, map_line, seed):
        self.random = Random(f"{map_line} {seed}")
        self.pick = self.random.choice
        names = [name for name in NAMES if not why_not_a_name(Game(), name)]
        # Each name is some unit's in every few games, and the first is also a side's.
        self.units = self.random.sample(names[seed % 6 :: 6], len(names[seed % 6 :: 6]))
        self.sides = [self.units[0], self.pick([name for name in names if name not in self.units])]
        self.spare_names = [name for name in names if name not in (*self.units, *self.sides)]
        played = Table(map_line, *(table.ChooseSide(side) for side in self.sides))
        self.game = played.session.game
        types = [TYPES[index % len(TYPES)] for index in range(len(self.units))]
        forces = (table.Force(code, 1, (self.hex(),), name) for code, name in zip(types, self.units, strict=True))
        played.play(table.AddUnits(tuple(forces)), missiles.Launch(length=9, name=self.new_name()))
        self.game = played.play(missiles.Fire((missiles.Battery((missiles.Unlisted(11, 3),)),)), "2 3").session.game
        self.ogres = [unit.name for unit in self.game.units.values() if unit.type in ("mk5", "mk3")]

    def command(self, kind):
        return kind(*getattr(self, kind.__name__)()) if kind.__struct_fields__ else kind()

    def flip(self):
        return self.random.random() < 0.5

    def maybe(self, value):
        return value if self.flip() else None

    def some(self, make, least=1):
        return tuple(make() for _ in range(self.random.randint(least, 3)))

    def small(self):
        return self.random.randint(1, 20)

    def count(self):
        return self.pick([1, 1, 2, 3, 12, 105])

    def unit(self):
        return self.pick(self.units)

    def side(self):
        return self.pick(self.sides)

    def new_name(self):
        return self.pick(self.spare_names)

    def code(self):
        return self.pick(list(self.game.rules.types))

    def hex(self):
        column, row, board = self.random.randint(1, 20), self.random.randint(1, 20), self.game.board
        if board and board.layout:
            return board.printed_hex(self.pick(board.layout), column, row)
        return hex_of(f"{column:02}{row:02}")

    def die(self):
        faces = self.random.randint(1, 6), self.random.randint(1, 6)
        return Die(sum(faces), faces if self.flip() else ())

    def dice(self):
        return self.some(self.die) if self.flip() else ()

    def shooter(self):
        return self.pick(
            [
                missiles.Named(self.unit()),
                missiles.Named(self.unit()),
                missiles.Named(self.pick(self.ogres), self.pick(WEAPONS), self.maybe(2)),
                missiles.NewOgresWeapon(self.pick(["mk4", "vulcan"]), self.pick(WEAPONS), self.maybe(2)),
                missiles.OfType(self.code(), self.count(), self.flip()),
                missiles.Unlisted(self.small(), self.count()),
                missiles.Everyone(self.maybe(self.code())),
            ]
        )

    def place(self):
        return self.pick([missiles.Whereabouts(self.small()), missiles.Whereabouts(hex=self.hex())])

    def whereabouts(self):
        return missiles.Whereabouts(self.maybe(self.small()), self.maybe(self.hex()), self.maybe(self.pick(TERRAINS)))

    def troops(self, number):
        who = self.pick([self.unit(), missiles.OfType(self.code(), number, self.flip())])
        cover = self.maybe(self.pick(TERRAINS))
        return missiles.Troops(who, cover, self.maybe(self.pick(["ready", "disabled"])))

    def setting(self, strengths, *, has_a_defence=True):
        settings = [
            table.Setting(self.pick([*UNIT_STATES, *table.SIGHTS])),
            table.Setting("side", side=self.side()),
            table.Setting("defence" if has_a_defence else "points", self.small()),
            table.Setting("points", self.small()),
        ]
        for name in strengths and [self.pick(strengths)]:
            settings += [table.Setting(name, self.pick([0, 2, 30])), table.Setting(name, self.small(), is_loss=True)]
            settings.append(table.Setting(name, self.small(), out_of=60))
        return self.pick(settings)

    def force(self):
        code = self.code()
        kind = self.game.rules.types[code].kind
        strengths = {"ogre": list(map(str, Part)), "building": ["sp"]}.get(kind, [])
        settings = self.some(lambda: self.setting(strengths, has_a_defence=kind == "armour"), 0)
        return table.Force(code, self.count(), self.some(self.hex, 0), self.maybe(self.new_name()), settings)

    def stack(self):
        return self.pick([self.unit(), self.hex()])

    def route(self):
        crawler, via = self.maybe(self.unit()), self.some(self.hex, 0)
        fields = {"crawler": crawler} if crawler else {"start": self.hex(), "offboard": self.flip()}
        return fields | {"target": self.hex(), "via": via, "safest": not via and self.flip()}

    def launch(self, flight, dice):
        shots = self.pick([None, missiles.FireEarly(), missiles.Fire(*self.Fire()[:2], dice)])
        return missiles.Launch(**flight, side=self.maybe(self.side()), name=self.maybe(self.new_name()), shots=shots)

    def Launch(self):
        flight = self.pick([{}, {"length": self.small()}, {"offboard": True}, self.route()])
        labels = {"side": self.maybe(self.side()), "name": self.maybe(self.new_name())}
        launch = self.pick(
            [
                *[self.launch(flight, self.dice())] * 4,
                missiles.Launch(nuke=True, target=self.maybe(self.hex()), **labels),
                missiles.Launch(length=self.small(), further_lengths=self.some(self.small), side=labels["side"]),
            ]
        )
        return [getattr(launch, name) for name in launch.__struct_fields__]

    def Fire(self):
        batteries = self.some(lambda: missiles.Battery(self.some(self.shooter), self.place()), 0)[:2]
        if self.flip():
            batteries += (missiles.Battery(self.some(self.shooter)),)
        return batteries, self.flip() or not batteries, self.dice()

    def Hold(self):
        return [tuple(each for each in self.some(self.shooter) if isinstance(each, missiles.Named | missiles.Everyone))]

    def Locate(self):
        where = self.whereabouts()
        return [self.place() if where == missiles.Whereabouts() else where]

    def Roll(self):
        which = self.pick(["next", "all", "scenery", "unit"])
        return which, self.unit() if which == "unit" else None, () if which == "all" else self.dice()

    def Caught(self):
        def victims():
            return self.pick([self.troops(self.count()), missiles.Scenery(self.pick(SCENERY), self.count())])

        return [self.some(lambda: missiles.Ring(self.small(), self.some(victims)))]

    def Move(self):
        return [self.some(lambda: table.Leg(self.pick([self.some(self.unit), (self.hex(),)]), self.hex()))]

    def Ready(self, least=1):
        return [self.some(lambda: self.pick([self.stack(), table.WholeSide(self.maybe(self.side()))]), least)]

    def See(self):
        def sighting():
            troops = self.troops(self.count())
            return table.Sighting(troops.who, self.hex(), self.maybe(self.side()), troops.state)

        return [self.some(sighting)]

    def Handful(self):
        dice = self.some(lambda: Die(self.random.randint(1, 6)))
        return self.small(), self.pick([dice, (Die(self.pick([0, 1, 12]), is_count=True),)])

    def Lay(self):
        def layers():
            return self.pick([(self.pick(TERRAINS),), ("town", "road", "damaged"), ("road", "cut"), ("no-road",)])

        return [self.some(lambda: table.Patch(layers(), self.some(lambda: self.some(self.hex))))]

    def AskDamage(self):
        if self.flip():
            return self.pick(SCENERY), self.small()
        troops = self.troops(self.pick([0, 1, 3]))
        if isinstance(troops.who, missiles.OfType):
            troops = missiles.Troops(missiles.OfType(troops.who.code, troops.who.number), troops.cover, troops.state)
        return troops, self.small(), self.maybe(30)

    def Export(self):
        form = self.pick(list(requests.SUFFIXES))
        suffix = requests.SUFFIXES[form][0]
        turn = self.pick([None, 3, "last"]) if form in requests.FORMS_WITH_TURNS else None
        return form, f"{self.pick(['', *FILES, *self.sides])}.{suffix}", turn

    def NewGame(self):
        return self.pick([[""], [self.pick(FILES)], ["a from b"], ["a from b", (requests.SetupSource("a", "b"),)]])

    def Share(self):
        return self.pick([(False, None, False, True), (self.flip(), self.pick([None, 0, 9000]), self.flip())])

    def Turn(self):
        return self.pick([(), (self.side(), self.maybe(self.small()))])

    def __getattr__(self, name):
        """Give the fields of the simpler commands."""
        text = self.pick(["old warhead", "#2 is # here", ": a, b", '"quoted', "= 3", self.unit()])
        fields = {
            "Reroute": lambda: [self.some(self.hex, 0)],
            "Adjust": lambda: [self.pick([-3, 0, 2]), text],
            "Detonate": lambda: [self.whereabouts(), self.dice()],
            "Scrub": lambda: [self.pick([None, "M1", self.new_name(), self.game.missiles[0].name])],
            "Reply": lambda: [self.flip()],
            "Dice": lambda: [self.some(self.die)],
            "Hits": lambda: [self.some(lambda: Die(self.pick([0, 1, 12]), is_count=True))],
            "Skip": lambda: [self.pick(["next", "all", "scenery"])],
            "SetAuto": lambda: [self.pick(get_args(missiles.Auto))],
            "AddUnits": lambda: [self.some(self.force)],
            "Remove": lambda: [self.some(self.stack)],
            "Confirm": lambda: self.Ready(least=0),
            "Gone": lambda: [self.pick([self.some(self.stack), (table.WholeSide(),)])],
            "SetUnits": lambda: [self.some(self.unit), self.some(lambda: self.setting([*Part, "sp", "squads"]))],
            "ChooseSide": lambda: [self.pick([self.side(), self.new_name()])],
            "SetMap": lambda: [board_of(self.pick([*MAPS[1:], "map ogre", "map 30x22 even", "map G2 turned"]))],
            "SetOrder": lambda: [(*self.sides, self.new_name())],
            "Note": lambda: [text],
            "ChangeRules": lambda: [{"units": {"hvy": {"needs": self.small(), "name": text}}}],
            "Rewind": lambda: [self.pick(["undo", "redo"])],
            "Fix": lambda: [self.small(), self.die()],
            "Resume": lambda: [self.flip()],
            "RollersTotal": lambda: [self.small()],
            "Ask": lambda: [self.pick(["status", "score", "craters", "units", "odds", "table", "rules"])],
            "Look": lambda: [self.stack()],
            "Help": lambda: [self.pick(["", "fire", "f", "types"])],
            "Forecast": lambda: [self.launch(self.route(), ()), self.flip()],
            "Aim": lambda: [self.maybe(self.stack()), self.maybe(self.side())],
            "ShowPane": lambda: [self.pick(["map", "ranges", "find", self.unit().casefold()])],
            "ShowHex": lambda: [self.hex()],
            "Paint": lambda: [self.pick([None, *TERRAINS, "road", "no-road"])],
            "Find": lambda: [self.pick(["", "?", "blue gev", self.unit().casefold()]), self.flip()],
            "ChangeTheme": lambda: [self.pick(["", "dark", "contrast"])],
            "Copy": lambda: [self.maybe(2)],
            "Rename": lambda: [self.pick(FILES), self.pick(["", *FILES])],
            "LayBoards": lambda: [tuple(boards_of(self.game))],
            "KeepBoard": lambda: [self.pick(boards_of(self.game))],
            **dict.fromkeys(["OpenGame", "Delete", "Restore", "Load"], lambda: [self.pick(FILES)]),
        }
        return fields[name]


@cache
def makers():
    return [Maker(map_line, seed) for map_line in MAPS for seed in range(GAMES_ON_A_MAP)]


def read_back(game, line):
    try:
        return [reading.command for reading in readings(game, clean(line))]
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("kind", Command.__subclasses__(), ids=lambda kind: kind.__name__)
def test_a_command_is_read_back_from_its_line(kind):
    """A new class of command fails here until `Maker` can make one."""
    wrong = {}
    for maker in makers():
        if kind in (requests.LayBoards, requests.KeepBoard) and not maker.game.board:
            continue
        maker.random.seed(f"{kind.__name__} {maker.units}")
        for _ in range(12 if kind in (missiles.Fire, missiles.Caught, table.AddUnits, table.SetUnits) else 4):
            command = maker.command(kind)
            line = write(maker.game, command)
            if (read := read_back(maker.game, line)) != [command]:
                wrong[line] = read
    assert not wrong, "\n".join(f"{line}  ->  {wrong[line]}"[:230] for line in sorted(wrong, key=len)[:9])


def test_damage_dice_are_read_back_however_many_there_are():
    game = Table("launch 9", "d 12", "caught hvy at 3").session.game
    for size in (1, 2, 200, 201, 900):
        command = missiles.Dice(tuple(Die(1 + index % 6) for index in range(size)))
        assert read_back(game, write(game, command)) == [command]
