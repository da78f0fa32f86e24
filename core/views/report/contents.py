"""The order of the report, and its opening."""

from fizzle.core.model.record import Record
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.report.appendix import appendix
from fizzle.core.views.report.battle import Battle
from fizzle.core.views.report.blocks import Block, Heading, Paragraph, Picture, items, section
from fizzle.core.views.report.losses import ground, losses, points
from fizzle.core.views.report.missiles import against_the_odds, best_shots, overview, story
from fizzle.core.wording import counted, listed


def contents(name: str, record: Record, day: str, turn: int | None = None, *, is_post: bool = False) -> list[Block]:
    """Return the blocks of a game's report in order, or of the report on one player's turn.

    `name` is the game's, and `day` the date to show. `is_post`, for Discord or a forum, leaves out the appendix.
    """
    battle = Battle(record, turn)
    blocks = [
        Heading(1, f"Battle report: {name}"),
        Paragraph(_subtitle(battle, day)),
        Paragraph(_result_paragraph(battle)),
        *section(2, "The missiles", overview(battle)),
        *section(2, "Losses", losses(battle), narrow=True),
        *section(2, "This turn's score" if turn else "The score", points(battle), narrow=True),
        *section(2, "The ground", ground(battle), narrow=True),
        *section(2, "Who shot best", best_shots(battle), narrow=True),
        *section(2, "Against the odds", against_the_odds(battle), narrow=True),
        *_turn_sections(battle),
    ]
    if is_post:
        return blocks
    return blocks + section(2, "Appendix", appendix(battle, record))


def turn_in_brief(name: str, record: Record, turn: int) -> list[Block]:
    battle = Battle(record, turn)
    stories = [block for block in _turn_sections(battle) if not isinstance(block, Heading)]
    return [Heading(2, f"{name}: {battle.game.turn_name()}"), Paragraph(_result_paragraph(battle)), *stories]


def _subtitle(battle: Battle, day: str) -> str:
    game = battle.game
    sides = sides_in_play(game)
    facts = [day]
    if len(sides) > 1:
        facts.append(" against ".join(sides))
    if battle.only_turn:
        facts.append(f"{game.turn_name()} only")
    elif game.whose_turn:
        facts.append(f"up to {game.turn_name()}")
    else:
        facts.append(counted(game.turn, "turn"))
    if game.board and game.board.layout:
        facts.append(f"map {game.board.name}")
    elif game.board:
        facts.append({"gev": "the G.E.V. map", "ogre": "the Ogre map"}.get(game.board.name, "a map of its own"))
    if has_house_rules(game.rules):
        facts.append("house rules")
    return " · ".join(filter(None, facts))


def _result_paragraph(battle: Battle) -> str:
    """Say how many missiles were launched, how they ended, and how many units they destroyed."""
    missiles = battle.missiles
    if not missiles:
        return "No missile was launched."
    exploded = sum(missile.outcome in ("reduced", "full") for missile in missiles)
    endings = {
        "exploded": exploded,
        "failed to explode": sum(missile.status == "detonated" for missile in missiles) - exploded,
        "shot down": sum(missile.status == "shot_down" for missile in missiles),
        "lost to fratricide": sum(missile.status == "fratricide" for missile in missiles),
        "scrubbed": sum(missile.status == "scrubbed" for missile in missiles),
        "not yet settled": len(battle.game.unsettled),
    }
    noun = "missile"
    if any(missile.nuke for missile in missiles):
        noun = "warhead"
    if len(missiles) == 1:
        pronoun = "It"
        told = [what for what, count in endings.items() if count]
    else:
        pronoun = "They"
        told = [f"{count} {what}" for what, count in endings.items() if count]
    text = f"{counted(len(missiles), noun)}: {listed(told)}."
    destroyed = sum(casualty.lost_to_missiles for casualty in battle.casualties)
    if destroyed:
        text += f" {pronoun} destroyed {counted(destroyed, 'unit')}."
    if battle.game.attacks:
        text += " Some damage is not yet rolled."
    return text


def _turn_sections(battle: Battle) -> list[Block]:
    blocks: list[Block] = []
    for number in sorted({*battle.turns, *battle.notes}):
        pictures = []
        stories = []
        turn = battle.turns.get(number)
        if turn:
            stories = [(sortie.missile.name, story(battle, sortie)) for sortie in turn.sorties]
            if turn.last.board:
                pictures.append(Picture(turn))
        notes = [("Note", text) for text in battle.notes.get(number, ())]
        blocks += section(2, battle.game.turn_title(number), [*pictures, *items(*stories, *notes)])
    return blocks
