"""The order of the report, its opening, and its appendix of changed rules, corrections and rolls."""

from collections.abc import Sequence
from itertools import groupby

from fizzle.core.model.events.common import Purpose, Rolled
from fizzle.core.model.record import Record
from fizzle.core.model.set_aside import Throw
from fizzle.core.model.tables import Rules
from fizzle.core.rules.house_rules import has_house_rules, house_rules
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.report.battle import Battle, Sortie
from fizzle.core.views.report.blocks import Block, Heading, Paragraph, Picture, items, section, table
from fizzle.core.views.report.corrections import discards
from fizzle.core.views.report.losses import ground, losses, points
from fizzle.core.views.report.missiles import against_the_odds, best_shots, overview, story
from fizzle.core.wording import counted, first_to_last, listed

_BY_APP = "°"
_FIXED = "†"
_WARHEAD_ROLLS = {"premature": "1d6 after the hit", "fizzle": "3d6 to fizzle", "effect": "2d6 for effect"}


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


def appendix(battle: Battle, record: Record) -> list[Block]:
    rolls = [roll for sortie in battle.sorties for roll in sortie.rolls]
    return [
        *section(3, "Rules", _changed_rules(battle.game.rules)),
        *section(3, "Corrections", _corrections(battle, record, rolls)),
        *section(3, "The dice", [*_key_to_marks(rolls), *_dice_table(battle)]),
    ]


def _changed_rules(rules: Rules) -> list[Block]:
    return items(("House rules", "; ".join(house_rules(rules))))


def _corrections(battle: Battle, record: Record, rolls: Sequence[Rolled]) -> list[Block]:
    fixes = []
    for roll in rolls:
        if roll.was:
            earlier = ", then ".join(map(str, roll.was))
            fixes.append(
                (f"Roll {roll.number}", f"{_describe_purpose(roll.purpose)} is {roll.total}; it was {earlier}")
            )
    if battle.only_turn:
        return items(*fixes)
    gone = discards(record)
    return items(
        *fixes,
        ("Withdrawn after a fix", _list_throws(gone.withdrawn)),
        *(("Taken back", _list_throws(throws)) for throws in gone.taken_back),
    )


def _describe_purpose(purpose: Purpose) -> str:
    if purpose.kind == "intercept":
        return f"{purpose.target}'s shot at {purpose.missile}"
    if purpose.kind == "damage" and purpose.count_of:
        return f"{purpose.missile}'s damage count on {purpose.target}"
    if purpose.kind == "damage":
        return f"{purpose.missile}'s damage roll on {purpose.target}"
    return f"{purpose.missile}'s {_WARHEAD_ROLLS[purpose.kind]}"


def _list_throws(throws: Sequence[Throw]) -> str:
    return listed((f"{_describe_purpose(throw.purpose)} ({throw.die.total})" for throw in throws), most=8)


def _key_to_marks(rolls: Sequence[Rolled]) -> list[Block]:
    if not rolls:
        return []
    sentences = [f"{counted(len(rolls), 'roll')}."]
    if any(roll.by_app for roll in rolls):
        sentences.append(f"{_BY_APP} marks a roll that the app made.")
    if any(roll.was for roll in rolls):
        sentences.append(f"{_FIXED} marks one that was corrected.")
    return [Paragraph(" ".join(sentences))]


def _dice_table(battle: Battle) -> list[Block]:
    rows = []
    for sortie in battle.sorties:
        for category, group in groupby(sortie.rolls, key=_roll_category):
            rolls = list(group)
            dice = []
            for label, run in groupby(rolls, key=_roll_label):
                results = " ".join(_roll_result(sortie, roll) for roll in run)
                dice.append(f"{label}: {results}")
            numbers = first_to_last([roll.number for roll in rolls])
            rows.append([numbers, f"{sortie.missile.name} {category}", "; ".join(dice)])
    return table(["Rolls", "For", "Dice"], rows)


def _roll_category(roll: Rolled) -> str:
    return {"intercept": "shots", "damage": "damage"}.get(roll.kind, "warhead")


def _roll_label(roll: Rolled) -> str:
    if roll.damage:
        return f"{roll.target} at {roll.damage.odds}"
    return _WARHEAD_ROLLS.get(roll.kind, roll.target)


def _roll_result(sortie: Sortie, roll: Rolled) -> str:
    """Return the text of a roll's result for the report, such as "11 (hit)" or "2 of 5 dice took effect".

    The number is followed by ° if the app rolled it, and by † if the referee corrected it with `fix`.
    """
    text = str(roll.total)
    if roll.by_app:
        text += _BY_APP
    if roll.was:
        text += _FIXED
    if roll.damage and roll.is_count:
        return f"{text} of {counted(roll.damage.counted, 'die')} took effect"
    shot = sortie.shots.get(roll.number)
    if shot and shot.result != "miss":
        return f"{text} ({shot.result})"
    return text
