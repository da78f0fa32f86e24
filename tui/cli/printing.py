"""The subcommands that print something and change nothing."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from fizzle.core import limits
from fizzle.core.commands.requests import FORMS_WITH_TURNS, SUFFIXES, Export, ExportForm, TurnChoice
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_side
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Rules
from fizzle.core.referee import odds_for, table_for
from fizzle.core.rules.rules_file import as_toml, changed_by
from fizzle.core.views.advice.chart import odds_chart
from fizzle.core.views.one_turn import chosen_turn
from fizzle.core.wording import aligned
from fizzle.saves.database import GameDatabase
from fizzle.saves.errors import SaveError, cause_of
from fizzle.saves.folder import SavedGame, SavesFolder
from fizzle.saves.guard import write_guarded
from fizzle.saves.loading import read_game
from fizzle.saves.names import name_of
from fizzle.tui.cli.output import say, warn
from fizzle.tui.files import read_rules
from fizzle.tui.games.exports import about_secrets, exported, file_contents
from fizzle.tui.games.progress import Progress, progress_of

_KNOWN_BY_ENDING: tuple[ExportForm, ...] = ("html", "board", "units", "rules")


def _games(options: Namespace) -> str:
    folder = SavesFolder(options.saves)
    games = [(game, progress_of(game.path)) for game in folder.games()]
    if options.json:
        return json.dumps([_as_json(game, progress) for game, progress in games])
    if not games:
        return f"No saved games in {folder.path}. `fizzle` starts one."
    rows = [[game.name, f"{game.played:%Y-%m-%d %H:%M}", progress.summary] for game, progress in games]
    return "\n".join(aligned(rows, gap=2))


def _as_json(game: SavedGame, progress: Progress) -> dict[str, object]:
    fields = {"name": game.name, "played": game.played.isoformat(timespec="seconds"), **progress._asdict()}
    del fields["summary"]
    return fields


def _odds(options: Namespace) -> str:
    odds = odds_for(_rules_in_force(options), " ".join(options.shots), options.flown, offboard=options.offboard)
    if options.json:
        sys.set_int_max_str_digits(0)  # Thousands of shots make fractions longer than Python prints by default.
        return json.dumps(
            {outcome: str(chance) for outcome, chance in (odds._asdict() | {"arrives": odds.arrives}).items()}
        )
    return "\n".join(odds_chart(odds))


def _table(options: Namespace) -> str:
    if options.game is None or options.rules:
        game = Game(_rules_in_force(options))
    else:
        game = _saved(options, options.game)[1].record.game
    return "\n".join(table_for(game, " ".join(options.target)))


def _export(options: Namespace) -> str:
    form = _form_asked_for(options)
    name, saved = _saved(options, options.name)
    turn = None
    if options.turn is not None:
        if form not in FORMS_WITH_TURNS:
            raise Refusal(f"Only a report or a picture can be kept to one turn. Leave out `--turn`, or `--{form}`.")
        turn = chosen_turn(saved.record, _turn_choice(options.turn))
    side = None
    if options.side is not None:
        if form != "units":
            raise Refusal("Only a roster can be kept to one side. Add `--units`, or leave out `--side`.")
        side = find_side(saved.record.game, options.side)
    request = Export(form, "", turn, options.secrets, side)
    text = exported(request, name, saved.record, saved.began, turn)
    for remark in about_secrets(request, saved.record, "--secrets"):
        warn(remark)
    return text


def _form_asked_for(options: Namespace) -> ExportForm:
    ending = (options.output or "").casefold().rpartition(".")[2]
    flagged: list[ExportForm] = [
        form for form in SUFFIXES if getattr(options, form, None) is True or options.command == form
    ]
    named: list[ExportForm] = [form for form in _KNOWN_BY_ENDING if ending in SUFFIXES[form]]
    form: ExportForm = next(iter(flagged + named), "report")
    if options.output and form == "board" and form not in named:
        raise Refusal(f"{options.output} is not the name of a picture. End it in .png or .svg.")
    if form != "board" and "board" in named:
        raise Refusal(f"{options.output} is the name of a picture. End it in .{SUFFIXES[form][0]}.")
    return form


def _turn_choice(text: str) -> TurnChoice:
    if text.casefold() == "last":
        return "last"
    if not (text.isdecimal() and len(text) <= len(str(limits.GAME_LINES))):
        raise Refusal("`--turn` takes a number, which counts each player's turn from 1, or `last`.")
    return int(text)


def _card(options: Namespace) -> str:
    from fizzle.core.views.report.card import as_card  # Too slow for every subcommand.

    return as_card(_rules_in_force(options))


def _rules(options: Namespace) -> str:
    return as_toml(_rules_in_force(options))


def _rules_in_force(options: Namespace) -> Rules:
    if options.rules:
        return changed_by(read_rules(options.rules))
    if options.game is None:
        return STANDARD
    _, saved = _saved(options, options.game)
    return saved.record.game.rules


def _saved(options: Namespace, name: str) -> tuple[str, GameDatabase]:
    path = SavesFolder(options.saves).existing(name)
    saved = read_game(path)
    if saved.damage:
        warn(f"{path} is damaged ({saved.damage}), so this comes from its backup.")
    return name_of(path), saved


def _write(name: str, contents: bytes, saves: Path) -> None:
    try:
        path = Path(name).expanduser()
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} is not an ordinary file. Name a file, or leave out `--output` to print.")
        write_guarded(path, contents, saves)
    except OSError as error:
        raise SaveError(f"{name} cannot be written: {cause_of(error)}. Name another file.") from None
    except (RuntimeError, ValueError):
        raise Refusal(f"{name} is not a file's name. Check it.") from None


_PRINTERS = {"games": _games, "odds": _odds, "table": _table, "export": _export, "card": _card, "rules": _rules}


def print_or_write(options: Namespace) -> None:
    text = _PRINTERS[options.command](options).rstrip("\n")
    if options.output is None:
        say(text)
    else:
        contents = file_contents(_form_asked_for(options), f"{text}\n", options.output)
        _write(options.output, contents, SavesFolder(options.saves).path)
