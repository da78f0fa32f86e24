"""The order of the report, and its opening."""

from fizzle.core.model.record import Record
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.views.report.appendix import appendix
from fizzle.core.views.report.battle import Battle
from fizzle.core.views.report.blocks import Block, Heading, Paragraph, Picture, items, section
from fizzle.core.views.report.losses import ground, losses
from fizzle.core.views.report.missiles import against_the_odds, best_shots, overview, story
from fizzle.core.wording import counted, listed


def contents(name: str, record: Record, day: str) -> list[Block]:
    battle = Battle(record)
    return [
        Heading(1, f"Battle report: {name}"),
        Paragraph(_setting(battle, day)),
        Paragraph(_result(battle)),
        *section(2, "The missiles", overview(battle)),
        *section(2, "Losses", losses(battle), narrow=True),
        *section(2, "The ground", ground(battle), narrow=True),
        *section(2, "Who shot best", best_shots(battle), narrow=True),
        *section(2, "Against the odds", against_the_odds(battle), narrow=True),
        *(block for number in sorted({*battle.turns, *battle.notes}) for block in _turn(battle, number)),
        *section(2, "Appendix", appendix(battle, record)),
    ]


def _setting(battle: Battle, day: str) -> str:
    game = battle.game
    sides = list(dict.fromkeys([*game.sides, *(missile.side for missile in game.missiles if missile.side)]))
    facts = [day, " against ".join(sides) if sides[1:] else "", counted(game.turn, "turn")]
    if board := game.board:
        facts.append({"gev": "the G.E.V. map", "ogre": "the Ogre map"}.get(board.name, "a map of its own"))
    if has_house_rules(game.rules):
        facts.append("house rules")
    return " · ".join(filter(None, facts))


def _result(battle: Battle) -> str:
    missiles = battle.game.missiles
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
    noun = "warhead" if any(missile.nuke for missile in missiles) else "missile"
    told = (f"{count} {what}" if len(missiles) > 1 else what for what, count in endings.items() if count)
    text = f"{counted(len(missiles), noun)}: {listed(told)}."
    if destroyed := sum(casualty.lost_to_missiles for casualty in battle.casualties):
        text += f" {'It' if len(missiles) == 1 else 'They'} destroyed {counted(destroyed, 'unit')}."
    if battle.game.attacks:
        text += " Some damage is not yet rolled."
    return text


def _turn(battle: Battle, number: int) -> list[Block]:
    turn = battle.turns.get(number)
    stories = [(sortie.missile.name, story(sortie)) for sortie in turn.sorties] if turn else []
    notes = [("Note", text) for text in battle.notes.get(number, ())]
    pictures = [Picture(turn)] if turn and turn.last.board else []
    return section(2, f"Turn {number}", [*pictures, *items(*stories, *notes)])
