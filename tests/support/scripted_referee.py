"""Two terse referees, with a map and without, who see only the true table and the screen.

They throw whatever the prompt asks for, and assert that it is what the rules ask for. Only `audit` reads the game.
"""

import re
from collections import Counter
from itertools import groupby
from random import Random

from support import rulebook
from support.simulated_table import FIXED, SIDES, TrueTable, distances, new_parts, unit_odds

CODES = {
    "GEV": "gev",
    "Heavy Tank": "hvy",
    "Missile Tank": "msl",
    "Light Tank": "lt",
    "Infantry": "inf",
    "Howitzer": "hwz",
    "Missile Crawler": "mcrl",
    "Empty Missile Crawler": "crl",
    "Command Post": "cp",
    "Mark III": "mk3",
    "Mark V": "mk5",
}
NAME = "|".join(CODES)
GROUND = r"(?:damaged )?(?:clear|town|forest|swamp|rubble|small crater|crater)(?: with a (?:cut )?road)?"
STACK = re.compile(
    rf"(?:(?<!at )(\d{{4}}) )?(?:{GROUND} )?(?:(?:red|blue) )?(?:(\d+) × )?({NAME})"
    r"(?:, (\d) squads?)?(, DISABLED)?(, safe)?"
)
SHOT = re.compile(rf"Roll 2d6 for the ({NAME})(?:'s (\w+) battery)?(?: in (\d{{4}}))? \(\S+\): (\d+)\+ hits")
DAMAGE = re.compile(
    rf"Roll (\d+) di\w+ for the (?:damaged )?({NAME}|town|forest|road)(?:'s (\w+)(?: batteries| guns)?)?"
    rf"(?: in (\d{{4}})|(?: in {GROUND})? at (\d))(?: \((\S+)\))?: odds (\d-\d)"
)
MARKS = {"forest": "/f", "swamp": "/s", "town": "/t", "rubble": "/r", "small-crater": "/r"}
WARHEADS = 4


def counted(items):
    return [f"{number if number > 1 else ''}{item}" for item, number in Counter(items).items()]


def pieces_of(things):
    return list({each.piece.number: each.piece for each in things if each.piece}.values())


def look_of(piece):
    return piece.code, piece.hex, piece.squads, piece.state == "disabled"


def cost(lines):
    return sum(len(line) + 1 for line in lines)


class Referee:
    """What is the same with a map and without."""

    def __init__(self, screen, seed, *, roster=False):
        self.screen, self.seed, self.roster = screen, seed, roster
        self.table, self.tally = TrueTable(seed), Counter()
        self.ogres = {code: new_parts(code) for code in ("mk3", "mk5") if roster}
        """What the app was last told of each Ogre."""
        self.flights = []
        """Each warhead's shots, as the roll and the number needed, and where it ended."""

    async def play(self):
        table, last = self.table, None
        while self.tally["warheads"] < WARHEADS:
            if last is None or table.random.random() < 0.75:
                for _ in range(table.random.choice([1, 1, 2, 3])):
                    table.next_turn()
            if not (flight := table.pick_a_flight()):
                continue
            crawler, route = flight
            if table.random.random() < 0.25:
                await self.plan(crawler, route)
                place = crawler.hex
                table.skirmish(moves=0.3, attacks=2)
                crawler.hex = place
            self.tally.update({"warheads": 1, "second in a turn": last == (table.turns.turn, table.turns.side)})
            await self.fly(crawler, route, last)
            last = table.turns.turn, table.turns.side

    def dice(self, *purpose):
        return Random(repr((self.seed, self.tally["warheads"], purpose)))

    async def enter(self, *lines, keys="keys"):
        for line in lines:
            self.tally[keys] += len(line) + 1
            await self.screen.enter(line)
            self.read()
            # A launch is then typed again with its side. A plan is only advice. Late news is asked about.
            is_harmless = re.search("Say whose|fratricide bars|If that is", self.prompt)
            assert is_harmless or not re.search("Refused|Did you mean", self.prompt), line

    def read(self):
        self.prompt = self.screen.prose().rpartition("━ Dice")[2]

    async def choose(self, is_meant):
        _, *parts = re.split(r" ([a-z]) `", self.prompt)
        letters = [letter for letter, meaning in zip(parts[::2], parts[1::2], strict=True) if is_meant(meaning)]
        assert letters, "no meaning is the right one"
        await self.enter(letters[0])

    async def press(self, key):
        self.tally["keys"] += 1
        await self.screen.press(key)
        self.read()

    async def tell_of_ogres(self, things):
        """Give the losses that matter to these shots or attacks."""
        for ogre in pieces_of(each for each in things if each.part):
            verb, known = (
                "set" if ogre.code in self.ogres else "u",
                self.ogres.setdefault(ogre.code, new_parts(ogre.code)),
            )
            parts = ogre.parts if hasattr(things[0], "odds") else ("main", "secondary")
            if news := {part: ogre.parts[part] for part in parts if ogre.parts[part] != known[part]}:
                await self.enter(f"{verb} {ogre.code} " + " ".join(f"{part} {left}" for part, left in news.items()))
                known |= news

    def shooters(self, groups, length):
        """The list by type, from the shots that are taken at each distance."""
        phrases = []
        for place, shots in sorted(groups.items()):
            words = counted(piece.code for piece in pieces_of(shots) if not piece.parts for _ in range(piece.squads))
            for ogre in pieces_of(shot for shot in shots if shot.part):
                parts = {shot.part for shot in shots if shot.piece is ogre}
                is_whole = all(part in parts or not ogre.parts[part] for part in ("main", "secondary"))
                part = parts.pop()
                words.append(ogre.code if is_whole else f"{ogre.code} {counted([part] * ogre.parts[part])[0]}")
            phrases.append(" ".join(words) + f" at {place}" * (place != length))
        return ",".join(phrases)

    def rings(self, attacks, outcome, scenery=()):
        """The `c` line. It leaves out any mark that makes no difference."""
        rings = {}
        for attack in attacks:
            piece, mark = attack.piece, ""
            if piece.parts and any(item.startswith(piece.code) for item in rings.get(attack.distance, [])):
                continue
            if attack.odds != unit_odds(piece, outcome, attack.distance, "clear") and self.needs_cover(attack):
                mark = MARKS[self.table.terrain[piece.hex]]
            squads = piece.squads if outcome == "second_stage" else 1
            rings.setdefault(attack.distance, []).extend([piece.code + mark + self.state_mark(attack)] * squads)
        phrases = []
        for distance in sorted({*rings, *(attack.distance for attack in scenery)}):
            there = [x for x in scenery if x.distance == distance]
            things = ("damaged " * (x.hex in self.table.damaged and x.what != "road") + x.what for x in there)
            words = " ".join(counted(rings.get(distance, []))), " ".join(counted(things))
            phrases.append(f"{distance}:" + ",".join(filter(None, words)))
        return "c " + " ".join(phrases)

    def state_mark(self, attack):
        return "/d" * (attack.piece.state == "disabled" and attack.odds != "X")

    async def fly(self, crawler, route, last):
        shots = self.table.shots(route)
        await self.tell_of_ogres(shots)
        await self.launch(crawler, route, shots, last)
        crawler.code = "crl"
        number, rolls, centre, is_hit = 3, [], route[-1], False
        while shots and not is_hit:
            asked = SHOT.search(self.prompt)
            assert asked, f"no shot is asked for: {shots}"
            left = re.search(r"(\d+) shots left", self.prompt)
            assert (int(left[1]) if left else 1) == len(shots), f"the shots should be {shots}"
            like = [x for x in shots if (x.piece.code, x.part, x.needs) == (CODES[asked[1]], asked[2], int(asked[4]))]
            shot, roll, hex_ = self.take_shot(like, shots, route, asked[3], len(rolls))
            shots.remove(shot)
            rolls.append((roll, shot.needs))
            await self.enter(str(roll), keys="dice keys")
            is_hit = roll >= shot.needs
            number += 5 if is_hit else roll == shot.needs - 1
            centre = hex_ if is_hit else centre
        self.flights.append((rolls, centre))
        self.tally["shots"] += len(rolls)
        assert not SHOT.search(self.prompt) and is_hit == ("Roll 1d6" in self.prompt)
        dice = self.dice("warhead")
        if is_hit:
            face = dice.choice([1, 2, 3, 4, 5, 6, 6, 6])
            await self.enter(str(face), keys="dice keys")
            self.tally["premature" if face == 6 else "shot down"] += 1
            if face < 6:
                return
        three, two = (sum(dice.randint(1, 6) for _ in range(count)) for count in (3, 2))
        three = dice.choice([three, three, 3])
        outcome = rulebook.outcome(number, three, two)
        self.tally[outcome] += 1
        await self.enter("d " * (not is_hit) + f"{three}" + f" {two}" * (three <= number), keys="dice keys")
        missile = self.screen.game.missiles[-1]
        assert (missile.fizzle_number, missile.outcome) == (number, outcome)
        if outcome != "failure":
            await self.blast(centre, outcome)

    async def blast(self, centre, outcome):
        attacks = self.table.attacks(centre, outcome)
        self.names = {}
        await self.tell_of_ogres(attacks)
        start = self.screen.game
        before = await self.say_what_is_there(centre, outcome, attacks)
        await self.throw_damage(centre, attacks)
        left = [attack for attack in attacks if attack.odds != "X" and not attack.face]
        assert not left, f"dice were not asked for: {left}"
        self.tally["automatic"] += sum(attack.odds == "X" for attack in attacks)
        self.tally["dice keys"] += any(attack.face for attack in attacks)
        squads = sum(piece.squads for piece in pieces_of(attacks) if piece.code == "inf")
        self.table.apply(centre, outcome, attacks)
        for ogre in pieces_of(attack for attack in attacks if attack.part):
            self.ogres[ogre.code] = dict(ogre.parts)
        self.audit(start, before, attacks, squads)

    async def throw_damage(self, centre, attacks, stop_at=()):
        while asked := DAMAGE.search(self.prompt):
            number, what, part, hex_, distance, name, odds = asked.groups()
            what, part = CODES.get(what, what), part and part.lower().replace("missiles", "missile")
            if hex_ in stop_at:
                return
            wanted = what, part, distances(centre)[hex_] if hex_ else int(distance), odds
            like = [x for x in attacks if (x.what, x.part, x.distance, x.odds) == wanted and not x.face]
            like = [x for x in like if not x.piece or (x.piece.state == "disabled") == ("already dis" in self.prompt)]
            like = sorted(like, key=lambda attack: attack.hex != hex_)[: int(number)]
            assert len(like) == int(number), (
                f"the rules ask for no such dice: {asked[0]}, but {[x for x in attacks if x.what == what]}"
            )
            for attack in like:
                purpose = attack.piece.number if attack.piece else attack.hex, what, part, attack.index
                attack.face = self.dice(*purpose).randint(1, 6)
                if name:
                    self.names[name] = attack.piece
            self.tally.update({"dice": len(like), "dice keys": len(like)})
            await self.enter(" ".join(str(attack.face) for attack in like), keys="not counted")
        assert "Roll " not in self.prompt

    def audit(self, start, before, attacks, squads):
        """Compare the game with the table: what was destroyed, and what became of each counter that was rolled for."""
        game, pieces = self.screen.game, pieces_of(attacks)

        def dead(game):
            return Counter(unit.type for unit in game.units.values() if not unit.alive and unit.type != "inf")

        assert dead(game) - dead(start) == Counter(x.code for x in pieces if x.state == "destroyed" and x.code != "inf")
        for name, piece in self.names.items():
            unit = game.unit(name)
            if piece.code != "inf":
                assert unit.state == piece.state and piece.parts.items() <= dict(unit.strength).items(), (unit, piece)
        lost = squads - sum(piece.squads for piece in pieces if piece.code == "inf")
        self.audit_infantry(start, before, pieces, lost)


def squads_in(game):
    return sum(unit.strength["squads"] for unit in game.units.values() if unit.type == "inf" and unit.alive)


class WithAMap(Referee):
    careless = False
    """Whether the referee accepts every guess."""

    @staticmethod
    def set_up(seed, *, roster):
        table = TrueTable(seed)
        lines = ["map gev", f"terrain road {' '.join(sorted(table.roads))}"]
        for kind in ("forest", "swamp", "town"):
            lines.append(f"terrain {kind} " + " ".join(hex_ for hex_, each in table.terrain.items() if each == kind))
        for side in SIDES if roster else ():
            lines += [f"side {side}", *(f"unit {x.squads} {x.code} {x.hex}" for x in table.pieces if x.side == side)]
        return lines

    async def plan(self, crawler, route):
        await self.enter(f"plan {crawler.hex} {route[-1]}" + f" by {crawler.side}" * self.roster, keys="not counted")
        self.tally["plans"] += 1

    async def shown(self):
        """The counters of the Check pane that are not marked safe, each as `look_of` has it."""
        rows = []
        while "─ Check" in (text := self.screen.text()):
            page = [row.strip("│ ") for row in self.screen.text("check").splitlines()[1:-1]]
            overlap = next(n for n in range(len(page), -1, -1) if n == 0 or rows[-n:] == page[:n])
            rows += page[overlap:]
            if "more rows: PgDn" not in text:
                break
            await self.press("pagedown")
        assert rows, "there is no list to check"
        words = re.split(r"Right\? Roll|Not in this list", " ".join(rows))[0]
        shown = Counter()
        for hex_, number, name, squads, disabled, safe in STACK.findall(words):
            if not safe:
                shown[CODES[name], hex_, int(squads or 1), bool(disabled)] += int(number or 1)
        # An Ogre is listed twice if its batteries shoot at different places.
        return Counter({look: 1 if look[0] in rulebook.OGRES else number for look, number in shown.items()})

    def see(self, pieces, *, insist=False):
        phrases = []
        for side, own in groupby(sorted(pieces, key=lambda x: (x.side, x.hex)), lambda piece: piece.side):
            phrases += [side] * self.roster
            for hex_, stack in groupby(own, lambda piece: piece.hex):
                ready = {x: "/ok" * insist for x in CODES.values() if x not in ("inf", "mk3", "mk5")}
                items = [
                    x.code + ("/d" if x.state == "disabled" else ready.get(x.code, ""))
                    for x in stack
                    for _ in range(x.squads)
                ]
                phrases += [*counted(items), hex_.lstrip("0")]
        return ["s " + " ".join(phrases)] if pieces else []

    def gone(self, looks):
        items = dict.fromkeys(f"{code} " * (code in FIXED) + hex_.lstrip("0") for code, hex_, *_ in looks)
        return ["g " + " ".join(items)] if items else []

    async def check(self, pieces, listing):
        """Bring the guess into line with these pieces, by correcting or replacing it, whichever looks shorter."""
        truth = Counter(map(look_of, pieces))
        for attempt in range(8):
            shown = await self.shown()
            lacking, extra = truth - shown, shown - truth
            if self.careless or not (lacking or extra):
                self.tally["accepted"] += not attempt
                return
            kinds = {look[:2] for look in lacking}
            is_stuck = attempt > 1 or any(look[3] and look[:2] in kinds for look in extra)
            see = self.see([x for x in pieces if (x.code, x.hex) in kinds], insist=is_stuck)
            if attempt == 0:
                missed = {look[0] for look in lacking}
                listed = [piece for piece in pieces if piece.code not in FIXED or piece.code in missed]
                anew = self.gone(look for look in extra if look[0] in FIXED)
                # An Ogre's weapons alone are an order to that Ogre, and replace nothing.
                has_a_type = listed and not re.fullmatch(r"(mk\d \d?(main|secondary)( at \d+)?,?)+", listing(listed))
                if not has_a_type and any(look[0] not in FIXED for look in shown):
                    anew.append("g all")
                anew += [listing(listed)] if listed else []
                if cost(anew) < cost(see + self.gone(look for look in extra if look[0] not in missed)):
                    self.tally["replaced"] += 1
                    await self.enter(*anew)
                    return
                self.tally["corrected"] += 1
            await self.enter(*(see or self.gone(extra)))
        raise AssertionError(f"the guess cannot be corrected: {lacking} {extra}")

    async def launch(self, crawler, route, shots, last):
        turns = self.table.turns
        if last and last[0] != turns.turn and (last[1] == turns.side or not self.roster):
            await self.enter("turn")
        line = f"l {crawler.hex.lstrip('0')} {route[-1].lstrip('0')}"
        for by in (crawler.has_moved, True):
            await self.enter(line + f" by {turns.side}" * (by and self.roster))
            if "Which turn" in self.prompt:
                for _ in range(20 * self.roster):
                    if f"◂ turn {turns.round}, {turns.side}" not in self.prompt:
                        await self.press("right")
                await self.press("enter")
            if not self.roster or f"Turn {turns.round}, {turns.side}: {turns.side}'s" in self.screen.prose():
                break
            if "Refused" not in self.prompt:
                await self.press("ctrl+z")  # Fizzle had no crawler in that hex, and took the wrong side.

        def listing(pieces):
            groups, left = {}, [shot for shot in shots if shot.piece in pieces]
            while left:
                places = Counter(place for shot in left for place in shot.places)
                place = len(route) if len(route) in places else max(places, key=places.get)
                groups[place] = [shot for shot in left if place in shot.places]
                left = [shot for shot in left if place not in shot.places]
            return self.shooters(groups, len(route))

        await self.check(pieces_of(shots), listing)

    def take_shot(self, like, shots, route, hex_, index):
        at = re.search(r"is at (\d{4})", self.prompt)[1]
        place = route.index(at) + 1
        like = [shot for shot in like if place in shot.places]
        assert like and all(shot.places[-1] >= place for shot in shots), f"the shots should be {shots}"
        dice = self.dice("shot", index)
        rolls = [dice.randint(1, 6) + dice.randint(1, 6) for _ in range(2)]
        shot = min(like, key=lambda shot: (shot.piece.hex != hex_, shot.places[-1]))
        return shot, rolls[rolls[0] >= shot.needs and dice.random() < 0.8], at

    def needs_cover(self, attack):
        return attack.distance > 0

    async def say_what_is_there(self, centre, outcome, attacks):
        pieces = pieces_of(attacks)
        assert "Enter if that is right" in self.prompt
        if self.dice("haste").random() < 0.15 and not self.careless:
            return await self.give_late_news(centre, attacks)
        await self.check(pieces, lambda listed: self.rings([x for x in attacks if x.piece in listed], outcome))
        before = self.screen.game
        await self.press("enter")
        return before

    async def give_late_news(self, centre, attacks):
        """Accept the guess and throw dice, until one is asked for a hex where it was wrong. Then correct it."""
        pieces = pieces_of(attacks)
        shown, truth = await self.shown(), Counter(map(look_of, pieces))
        extra = shown - truth
        wrong = {look[1] for look in extra + (truth - shown)}
        types = {piece.code for piece in pieces if piece.hex in wrong}
        await self.press("enter")
        await self.throw_damage(centre, attacks, stop_at=wrong)
        self.tally["late news"] += bool(wrong)
        # Those of the same types are given too, lest `see` take one of them for the counter that was missed.
        await self.enter(*self.gone(extra), *self.see([x for x in pieces if x.code in types], insist=True))
        while re.search("could mean|If that is", self.prompt):
            await self.choose(lambda meaning: "wrong hex" not in meaning)

    def audit_infantry(self, start, before, pieces, lost):
        game = self.screen.game
        if before:
            assert squads_in(before) - squads_in(game) == lost
        for piece in () if before else (each for each in pieces if each.code == "inf"):
            there = [unit for hex_, unit in game.placed() if (hex_.name, unit.type) == (piece.hex, "inf")]
            assert sum(unit.strength["squads"] for unit in there) == piece.squads

    def audit(self, *facts):
        super().audit(*facts)
        grounds = {hex_.name: ground for hex_, ground in self.screen.game.hexes.items()}
        table = self.table
        assert {hex_ for hex_, ground in grounds.items() if ground.road == "intact"} == table.roads
        assert all(table.terrain[hex_] == ground.terrain for hex_, ground in grounds.items())


class WithNoMap(Referee):
    """Rules the same missiles: each shot hits, nearly hits or misses as it did in `script`."""

    script = ()
    victims = ()

    async def plan(self, crawler, route):
        pass

    async def launch(self, crawler, route, shots, last):
        if last and last[0] != self.table.turns.turn:
            await self.enter("turn")
        groups = {}
        for shot in shots:
            bonus = rulebook.bonus(shot.places[0])
            groups.setdefault(len(route) if bonus == rulebook.bonus(len(route)) else (9, 15, 20)[bonus], []).append(
                shot
            )
        line, shooters = f"l{len(route)}", self.shooters(groups, len(route))
        await self.enter(line if self.table.zones else f"{line} {shooters}".strip())
        if "Which turn" in self.prompt:
            await self.press("enter")
        while " aimed " in self.prompt:
            await self.enter("n")
        if self.table.zones and shooters:
            await self.enter(shooters)

    def take_shot(self, like, shots, route, hex_, index):
        assert like, f"the shots should be {shots}"
        rolls, centre = self.script[len(self.flights)]
        (roll, needed), needs = rolls[index], like[0].needs
        return like[0], min(roll - needed + needs, 12) if roll >= needed - 1 else min(roll, needs - 2), centre

    def needs_cover(self, attack):
        return True

    def state_mark(self, attack):
        """A type means a unit that this turn's earlier blast disabled, unless the line says otherwise."""
        is_like = any(x.code == attack.what for x in self.disabled_now)
        return super().state_mark(attack) or "/ok" * (is_like and attack.odds != "X" and attack.piece.state == "ready")

    async def say_what_is_there(self, centre, outcome, attacks):
        turn = self.table.turns.turn
        self.disabled_now = [piece for when, piece in self.victims if when == turn and piece.state == "disabled"]
        self.victims = [*self.victims, *((turn, piece) for piece in pieces_of(attacks))]
        if not attacks:
            return
        lists = [x for x in attacks if x.piece], outcome, [x for x in attacks if not x.piece]
        line = self.rings(*lists)
        await self.enter(line)
        while "Type the letter" in self.prompt:
            letters = re.findall(r" or ([a-z])\b", self.prompt)
            if len(letters) < 6:
                await self.enter(letters[-1])  # In the last meaning, none is disabled.
                continue
            # Not every meaning is offered. The keys are counted as if the marks had been there at first.
            self.tally["keys"] -= cost([line])
            self.disabled_now = [x for _, x in self.victims if x.code != "inf" and not x.parts]
            await self.enter(self.rings(*lists))

    def audit_infantry(self, start, before, pieces, lost):
        def dead(game):
            return sum(unit.type == "inf" and not unit.alive for unit in game.units.values())

        assert dead(self.screen.game) - dead(start) == lost
