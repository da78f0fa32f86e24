"""Every command, and the help that is built from them."""

from fizzle.core.errors import did_you_mean
from fizzle.core.language.command import Command
from fizzle.core.language.commands.aiming import ADVICE
from fizzle.core.language.commands.app import APP
from fizzle.core.language.commands.board import BOARD
from fizzle.core.language.commands.dice import DICE
from fizzle.core.language.commands.exporting import EXPORTING
from fizzle.core.language.commands.kept_boards import KEPT_BOARDS
from fizzle.core.language.commands.missiles import MISSILES
from fizzle.core.language.commands.queries import QUERIES, show
from fizzle.core.language.commands.record import RECORD
from fizzle.core.language.commands.roster import ROSTER
from fizzle.core.language.commands.screen import SCREEN
from fizzle.core.language.commands.sharing import SHARING
from fizzle.core.language.commands.shots import SHOTS
from fizzle.core.language.commands.turns import TURNS
from fizzle.core.language.requests import ShowPane
from fizzle.core.language.signposts import signpost
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.rules.draft import Draft
from fizzle.core.views.tables.rule_tables import rule_tables, type_table

GROUPS = (
    MISSILES,
    SHOTS,
    DICE,
    TURNS,
    ROSTER,
    BOARD,
    KEPT_BOARDS,
    RECORD,
    QUERIES,
    ADVICE,
    SHARING,
    EXPORTING,
    SCREEN,
    APP,
)


@QUERIES.command(
    "help",
    {"help": "Lists the commands.", "help fire": "Explains one. Also `help types` and `help tables`."},
    aliases=("?",),
    words=("types", "tables"),
    offers=("commands",),
)
def _help(reader: Reader, draft: Draft) -> ShowPane | None:
    rules = draft.game.rules
    if reader.done:
        show(draft, (f"{group.title}: {', '.join(each.name for each in group.commands)}" for group in GROUPS))
        draft.say("`help fire` explains a command. `help types` and `help tables` show the rules.", "hint")
        return ShowPane("help")
    if reader.take("types"):
        show(draft, type_table(rules), "aligned")
    elif reader.take("tables"):
        show(draft, (line for title, lines in rule_tables(rules).items() for line in (f"{title}:", *lines)), "aligned")
    elif command := COMMANDS.get(reader.peek().word):
        reader.advance()
        show(draft, (f"`{line}` {meaning}" for line, meaning in described_forms(command)))
    elif advice := signpost(draft.game, reader.peek().word):
        reader.advance()
        draft.say(examples_for(draft.game.board, advice))
    else:
        raise reader.expected("a command", did_you_mean(reader.peek().text, COMMANDS))
    return None


def described_forms(command: Command) -> list[tuple[str, str]]:
    """Return a command's example lines with what each does. The first also names the command's aliases."""
    (line, meaning), *rest = command.forms.items()
    aliases = "".join(f" Also `{alias}`." for alias in command.aliases)
    return [(line, meaning + aliases), *rest]


COMMANDS = {word: each for group in GROUPS for each in group.commands for word in (each.name, *each.aliases)}
