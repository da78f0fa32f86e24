"""Writing a command's canonical line: the one way to type it that has no other meaning in that game."""

import re
from collections.abc import Iterable
from itertools import pairwise

from fizzle.core.commands import Command, missiles, requests, table
from fizzle.core.commands.missiles import OfType, Rolls, Troops, Whereabouts
from fizzle.core.commands.table import Setting, Who, WholeSide
from fizzle.core.errors import did_you_mean
from fizzle.core.language.house_rules import as_assignments, flattened
from fizzle.core.language.readers.record import ORDERING_WORDS
from fizzle.core.language.words import (
    COVER_MARKS,
    GROUND_WORDS,
    NUMBER_WORDS,
    OFF_THE_MAP,
    STATE_MARKS,
    spelling,
    type_words,
)
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex, hexes_in_a_line
from fizzle.core.model.pieces import Ground
from fizzle.core.wording import spaced

_PLAIN_NAME = re.compile(r"(?![gs][1-9]-[0-9]{3})[^\W0-9](?:\w|-(?=\w))*", re.IGNORECASE)
_MARK_FOR = {meaning: mark for mark, meaning in reversed((COVER_MARKS | STATE_MARKS).items())}
_MOST_SPACED_DICE = 200


def write(game: Game, command: Command) -> str:
    """Return the line that gives this command, and nothing else, when it is read in this game."""
    return _Printer(game).line(command)


def _words(*words: object) -> str:
    return " ".join(str(word) for word in words if word is not None and word is not False and word != "")


def _commas(items: Iterable[str]) -> str:
    return ", ".join(items)


def _dice(dice: Rolls) -> str:
    for first, second in pairwise(dice):
        if first.total == second.total and bool(first.faces) != bool(second.faces):
            return _commas(map(str, dice))  # `4+6 10` could be one roll and its total.
    return spaced(dice)


def _after_equals(dice: Rolls) -> str:
    return f"= {_dice(dice)}" if dice else ""


def _place(where: Whereabouts) -> str:
    is_placed = where.flown is not None or where.hex is not None
    return _words(is_placed and "at", where.flown, where.hex, where.terrain and f"in {where.terrain}")


def _file(name: str) -> str:
    if not name or '"' in name or re.fullmatch(r"[\w./-]+", name):
        return name
    return f'"{name}"'


def _map(board: Board) -> str:
    if board.layout or not board.name[0].isdigit():
        return board.name
    return f"{board.name} {'odd' if board.odd_lower else 'even'}"


def _ground(ground: Ground) -> str:
    if ground.road:
        return ground.road_name
    return str(ground)


class _Printer:
    def __init__(self, game: Game) -> None:
        self._game = game

    def line(self, command: Command) -> str:
        line = self._flight(command) or self._rolls(command) or self._table(command) or self._question(command)
        return line or self._request(command)

    def _name(self, name: str) -> str:
        """Write a name, in quotes unless it is one word with which no count, type or scenery starts."""
        first = spelling([name.casefold()]).partition(" ")[0]
        tables = NUMBER_WORDS, GROUND_WORDS, type_words(self._game.rules)
        starts_a_phrase = first == table.HIDDEN or any(first in phrases.first_words for phrases in tables)
        is_made_up = re.fullmatch(r"[a-z0-9]+-[0-9]+", name)
        if _PLAIN_NAME.fullmatch(name) and name.isascii() and (is_made_up or not starts_a_phrase):
            return name
        return f'"{name}"'

    def _keyword(self, word: str) -> str:
        if word in self._game.units:
            return f"/{word}"
        return word

    def _count(self, code: str, number: int) -> str:
        is_loose = self._game.rules.types[code].kind == "weapon"
        count = f"{number}x" if number > 99 else number
        return _words(number > 1 and count, is_loose and self._keyword("loose"), self._keyword(code))

    def _flight(self, command: Command) -> str:
        match command:
            case missiles.Launch(nuke=True):
                return _words("nuke", command.target, self._side_and_name(command))
            case missiles.Launch():
                return _words("launch", self._launch(command))
            case missiles.Fire(batteries, again, dice):
                groups = (_words(self._shooters(each.shooters), _place(each.where)) for each in batteries)
                return _words("fire", again and bool(batteries) and "+", _commas(groups), _after_equals(dice))
            case missiles.FireEarly():
                return _words("fire", self._keyword("early"))
            case missiles.Hold(shooters):
                return _words("hold", self._shooters(shooters))
            case missiles.Locate(where):
                return _place(where)
            case missiles.Reroute(stops):
                return _words("via", hexes_in_a_line(stops) or "safest")
            case missiles.Adjust(by, reason):
                return f"adjust {by:+} {reason}"
            case missiles.Detonate(where, dice) if _place(where):
                return _words("detonate", _place(where), _after_equals(dice))
            case missiles.Detonate(_, dice):
                return _words("detonate", _dice(dice))
            case missiles.Scrub(missile):
                return _words("scrub", missile and self._name(missile))
            case missiles.Reply(yes):
                return "y" if yes else "n"
        return ""

    def _launch(self, launch: missiles.Launch) -> str:
        flight = ""
        if launch.length:
            flight = _commas(map(str, (launch.length, *launch.further_lengths)))
        if launch.target:
            start = self._name(launch.crawler) if launch.crawler else launch.start
            via = launch.via and f"via {hexes_in_a_line(launch.via)}"
            flight = _words(start, "to", launch.target, via or "", launch.safest and "safest")
        shots = launch.shots and self._flight(launch.shots)
        return _words(launch.offboard and "offboard", flight, self._side_and_name(launch), shots)

    def _side_and_name(self, launch: missiles.Launch) -> str:
        return _words(launch.side and f"by {self._name(launch.side)}", launch.name and f"as {self._name(launch.name)}")

    def _shooters(self, shooters: Iterable[missiles.Shooters]) -> str:
        return _commas(map(self._shooter, shooters))

    def _shooter(self, shooter: missiles.Shooters) -> str:
        match shooter:
            case missiles.Named(unit, part, number):
                return _words(self._name(unit), number, part)
            case missiles.NewOgresWeapon(code, part, number):
                return _words(self._keyword(code), number, part)
            case OfType():
                return self._troops(Troops(shooter))
            case missiles.Unlisted(needs, number):
                return f"{number} needs {needs}"
            case missiles.Everyone(code):
                return _words("all", code)

    def _rolls(self, command: Command) -> str:
        match command:
            case missiles.Dice(dice) if self._game.attacks and len(dice) > _MOST_SPACED_DICE:
                return "".join(map(str, dice))
            case missiles.Dice(dice):
                return _dice(dice)
            case missiles.Hits(dice):
                return _words("x", spaced(dice))
            case missiles.Handful(number, dice):
                return _words("for", number, "=", any(die.is_count for die in dice) and "x", spaced(dice))
            case missiles.Roll(which, unit, dice):
                chosen = {"next": "", "all": "all", "scenery": self._keyword("scenery"), "unit": self._name(unit or "")}
                return _words("roll", chosen[which], _after_equals(dice))
            case missiles.Skip(which):
                return _words("skip", which != "next" and which)
            case missiles.SetAuto(auto):
                return f"auto {auto}"
            case missiles.Caught(rings):
                return "caught " + "; ".join(f"{ring.distance}: {self._victims(ring.victims)}" for ring in rings)
        return ""

    def _victims(self, victims: Iterable[missiles.Victims]) -> str:
        return _commas(
            self._troops(each)
            if isinstance(each, Troops)
            else _words(each.number > 1 and each.number, _ground(each.ground))
            for each in victims
        )

    def _troops(self, troops: Troops) -> str:
        marks = "".join(_MARK_FOR[each] for each in (troops.cover, troops.state) if each)
        who = troops.who
        if isinstance(who, str):
            return self._name(who) + marks
        return self._count(who.code, who.number) + marks + (OFF_THE_MAP if who.off_the_map else "")

    def _table(self, command: Command) -> str:
        """Write a command about the roster, the map, the turn or the rules."""
        match command:
            case table.AddUnits(forces):
                return "unit " + "; ".join(map(self._force, forces))
            case table.Move(legs):
                return "move " + _commas(_words(*map(self._who, leg.who), "to", leg.to) for leg in legs)
            case table.See(sightings):
                return "see " + "; ".join(map(self._sighting, sightings))
            case table.Gone(who):
                return "gone " + _commas(map(self._who, who))
            case table.Check():
                return "check"
            case table.Confirm(who):
                return _words("confirm", _commas(map(self._who, who)))
            case table.Remove(who):
                return "remove " + _commas(map(self._who, who))
            case table.Ready(who):
                return "ready " + _commas(map(self._who, who))
            case table.SetUnits(units, settings):
                # Only the first setting stands where one more unit's name could.
                escape = "/" if settings[0].name in self._game.units else ""
                return _words("set", *map(self._name, units), escape + self._settings(settings))
            case table.ChooseSide(side) if side not in self._game.sides and did_you_mean(side, self._game.sides):
                return f'side "{side}"'
            case table.ChooseSide(side):
                return f"side {self._name(side)}"
            case table.SetMap(board):
                return f"map {_map(board)}"
            case table.Lay(patches):
                runs = (_words(*each.layers, *("-".join(map(str, run)) for run in each.runs)) for each in patches)
                return f"terrain {_commas(runs)}"
            case table.Turn(side, round_):
                return _words("turn", round_, side and self._name(side))
            case table.SetOrder(sides):
                return _words(
                    "order", *(f'"{each}"' if each.casefold() in ORDERING_WORDS else self._name(each) for each in sides)
                )
            case table.Note(text):
                return f"note {text}"
            case table.ChangeRules(changes):
                return f"rule {_commas(as_assignments(dict(flattened(changes))))}"
        return ""

    def _sighting(self, sighting: table.Sighting) -> str:
        side = sighting.side and self._who(WholeSide(sighting.side))
        return _words(side, self._troops(Troops(sighting.who, state=sighting.state)), sighting.hex)

    def _force(self, force: table.Force) -> str:
        in_each = force.number > 1 and len(force.hexes) > 1
        several = force.number > 1 or len(force.hexes) > 1
        return _words(
            self._count(force.code, force.number),
            in_each and "each in",
            hexes_in_a_line(force.hexes),
            force.name and f"as {self._name(force.name)}",
            bool(force.settings) and f"({self._settings(force.settings, for_several=several)})",
        )

    def _settings(self, settings: tuple[Setting, ...], *, for_several: bool = False) -> str:
        # Beside a loss or a state, a bare figure could itself be a loss.
        says_left = any(each.is_loss or each.name in ("disabled", "destroyed") for each in settings)
        return _commas(self._setting(each, says_left=says_left, for_several=for_several) for each in settings)

    def _setting(self, setting: Setting, *, says_left: bool, for_several: bool) -> str:
        name = setting.name
        if setting.name == "side":
            return f"side {self._name(setting.side)}"
        if setting.name in ("points", "defence"):
            return _words(name, setting.amount, setting.name == "points" and for_several and "each")
        if not setting.is_strength:
            return name
        if setting.is_loss:
            return f"{name} -{setting.amount}"
        if setting.out_of is not None:
            return f"{name} {setting.amount}/{setting.out_of}"
        return _words(name, setting.amount, says_left and "left")

    def _who(self, who: Who) -> str:
        match who:
            case Hex():
                return who.name
            case WholeSide(None):
                return "all"
            case WholeSide(str(side)):
                return _words(side.casefold() in self._game.units and "side", self._name(side))
        return self._name(str(who))

    def _question(self, command: Command) -> str:
        match command:
            case requests.Ask(about):
                return about
            case requests.Look(at):
                return f"look {self._who(at)}"
            case requests.AskDamage(Ground() as ground, distance):
                return f"table {_ground(ground)} {distance}"
            case requests.AskDamage(Troops() as troops, distance, sp):
                is_one_squad = isinstance(troops.who, OfType) and troops.who.number == 1
                return _words(
                    "table", is_one_squad and 1, self._troops(troops), sp is not None and f"{sp} sp", "at", distance
                )
            case requests.Help(topic):
                return _words("help", topic)
            case requests.Forecast(launch, in_detail):
                return _words("odds" if in_detail else "plan", self._launch(launch))
            case requests.Aim(None, str(side)):
                return _words("aim", side.casefold() in self._game.units and "by", self._name(side))
            case requests.Aim(start, side):
                return _words("aim", start and self._who(start), side and f"by {self._name(side)}")
            case requests.Rewind(action):
                return action
            case requests.Fix(number, die):
                return f"fix {number} {die}"
            case requests.Resume(drops):
                return _words("resume", drops and "drop")
            case requests.RollersTotal(total):
                return f"= {total}" if "total" in self._game.units else f"Total: {total}"
        return ""

    def _request(self, command: Command) -> str:
        """Write a command that is no play: one that asks a question, or that the record or the app carries out."""
        match command:
            case requests.ShowPane(name) if not name[:1].isalpha() or re.match(r"find\b|[gs][1-9]-", name):
                return f'show "{name}"'
            case requests.ShowPane(name):
                return f"show {_file(name)}"
            case requests.ShowHex(hex_):
                return f"show {hex_}"
            case requests.Paint(ink):
                return _words("paint", ink)
            case requests.Find(words, in_roster):
                return _words(in_roster and "show", "find", _file(words))
            case requests.ChangeTheme(name):
                return _words("theme", name)
            case requests.Copy(roll):
                return _words("copy", roll)
            case requests.CopyTurn():
                return "copy turn"
            case requests.Quit():
                return "quit"
            case requests.NewGame(name, sources):
                return _words("new", name if sources else name and f'"{name}"')
            case requests.OpenGame(name):
                return f"open {_file(name)}"
            case requests.Rename(new_name, old_name):
                return _words("rename", old_name and f'"{old_name}" to', _file(new_name))
            case requests.Delete(name):
                return f"delete {_file(name)}"
            case requests.Restore(name):
                return f"restore {_file(name)}"
            case requests.Load(file_name, meanings):
                columns = ", ".join(f"{column} as {meaning}" for column, meaning in meanings)
                return f"load {_file(file_name)}{columns and ' with '}{columns}"
            case requests.Export(form, file_name, turn, secrets, side):
                is_named = file_name != f".{requests.SUFFIXES[form][0]}"
                # The start of a bare name could be read as a side, or as `secrets`, unless a suffix follows it at once.
                is_plain = re.fullmatch(r"[a-z]+\.[a-z]+", file_name) and not turn
                name = _file(file_name) if is_plain or '"' in file_name else f'"{file_name}"'
                return _words(
                    "export",
                    form,
                    side and self._name(side),
                    secrets and "secrets",
                    turn and f"turn {turn}",
                    is_named and name,
                )
            case requests.ListBoards():
                return "board"
            case requests.LayBoards(names):
                return _words("board", *names)
            case requests.KeepBoard(name):
                return f"board save {name}"
            case requests.Share(lan, port, renews_secret, stops):
                return _words(
                    "share",
                    stops and "off",
                    lan and "lan",
                    renews_secret and "new",
                    port is not None and f"port {port}",
                )
        raise TypeError(f"{command!r} has no line")
