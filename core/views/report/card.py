"""The card: the steps of a missile's flight and the tables of the rules in force, on one sheet of paper."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Ground
from fizzle.core.model.tables import Rules
from fizzle.core.rules.blast.attacks import attacks_on_ground
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES, cratered
from fizzle.core.rules.blast.markers import OGRE_IN_THE_RIVER
from fizzle.core.rules.formulas import blast_reach, distance_factor, fizzle_effect
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.rules.naming import PART_NAMES
from fizzle.core.views.markup import element
from fizzle.core.views.tables.blast_table import odds_by_distance, row_names
from fizzle.core.views.tables.results import NOTHING, effect_rows, spillover_by_name, spillover_odds
from fizzle.core.views.tables.rule_tables import combat_rows, tracking_rows
from fizzle.core.wording import counted, spans, with_capital

_STYLE = Markup("""
@page { margin: 10mm; }
body { font: 1em/1.2 Arial, Helvetica, "Liberation Sans", sans-serif; color: #111; background: #fff;
  max-width: 188mm; margin: 0 auto; }
h1 { font: 700 1.9em Georgia, serif; margin: 0; border-bottom: 3px double #8c2f1b; }
h1 small { font: 400 .5em Arial, sans-serif; float: right; margin-top: .9em; }
h2 { font: 700 1.25em Georgia, serif; color: #8c2f1b; margin: .5em 0 .2em; }
p { margin: .25em 0; }
.columns { display: grid; grid-template-columns: 1fr 1fr; gap: 0 1.8em; }
table { border-collapse: collapse; width: 100%; margin: .3em 0; }
th, td { padding: .1em .3em; text-align: center; border-bottom: .5pt solid #bbb; }
th { border-bottom: 1pt solid #111; }
td:not(:first-child) { white-space: nowrap; }
tr > :first-child { text-align: left; overflow-wrap: anywhere; }
.blast td:not(:first-child) { width: 6.2%; }
.dice { grid-template-columns: 2fr 7fr; align-items: start; }
footer { margin-top: .6em; font-size: .85em; color: #555; }
@media screen { body { margin: 1em auto; padding: 0 1em; } }
""")
_USUAL_TEXT = 2_700
"""How many characters of tables fit the sheet in type of full size. House rules that add more make the type smaller."""
_FULL_SIZE = 7.5


def as_card(rules: Rules) -> str:
    size = _FULL_SIZE * min(1.0, (_USUAL_TEXT / _weight(rules)) ** 0.75)
    head = element(
        "head",
        Markup('<meta charset="utf-8">'),
        element("title", "Cruise missiles: the card"),
        element("style", f"html {{ font-size: {size:.1f}pt; }}", _STYLE),
    )
    whose = "With house rules" if has_house_rules(rules) else "Standard rules"
    body = element(
        "body",
        element("h1", "Cruise missiles, with fizzles ", element("small", whose)),
        _columns(_shooting(rules), [*_fizzling(rules), *_second_stage(rules)]),
        *_blast(rules),
        *_damage_dice(rules),
        element("footer", "Made with Fizzle, an unofficial aid for Ogre. It is no substitute for the rulebook."),
    )
    return f"<!DOCTYPE html>\n{element('html', head, body, lang='en')}\n"


def _weight(rules: Rules) -> int:
    """Estimate how much the tables hold, in characters. Each row counts for the room that it leaves blank too."""
    rows = [*_gun_rows(rules), *spillover_by_name(rules), *_blast_rows(rules), *combat_rows(rules)]
    return sum(len(row[0]) + 45 for row in rows)


def _columns(left: Iterable[Markup], right: Iterable[Markup], kind: str = "") -> Markup:
    return element("div", element("div", *left), element("div", *right), class_=f"columns {kind}")


def _text(*sentences: str) -> Markup:
    return element("p", " ".join(sentences))


def _table(rows: Sequence[Sequence[str]], kind: str = "") -> Markup:
    lines = (element("tr", *(element("td" if at else "th", cell) for cell in row)) for at, row in enumerate(rows))
    return element("table", *lines, class_=kind)


def _gun_rows(rules: Rules) -> list[list[str]]:
    guns: dict[tuple[int, int], list[str]] = {}
    for unit in rules.units.values():
        if unit.shots:
            name = unit.name if unit.shots == 1 else f"{unit.name} ({unit.shots} shots)"
            guns.setdefault((unit.needs, unit.range), []).append(name)
    for part in (Part.MAIN, Part.SECONDARY, Part.MISSILE):
        weapon = rules.weapons[part]
        guns.setdefault((weapon.needs, weapon.range), []).append(f"Ogre {PART_NAMES[part]}")
    rows = [[", ".join(names), f"{needs}+", str(reach)] for (needs, reach), names in sorted(guns.items())]
    return [["Shooter", "Needs", "Range"], *rows]


def _shooting(rules: Rules) -> list[Markup]:
    fizzle = rules.fizzle
    return [
        element("h2", "1. Shoot at it"),
        _text(
            f"The missile's fizzle number starts at {fizzle.start}. Each weapon in range gets one shot, and "
            "infantry one for each squad. Roll 2d6 and add the tracking bonus."
        ),
        _table(_gun_rows(rules)),
        _table(tracking_rows(rules)),
        _text(f"Short by 1 is a near miss: add {fizzle.near_miss} to the fizzle number."),
        _text(
            f"A hit ends the shooting: add {fizzle.hit}, and roll 1d6. On {fizzle.early_from} or more the missile "
            "detonates there. On less it is shot down."
        ),
    ]


def _fizzling(rules: Rules) -> list[Markup]:
    effects = spans({total: OUTCOME_NAMES[fizzle_effect(rules, total)] for total in range(13)})
    rows = [[name.capitalize(), totals.replace("0–", "up to ", totals.startswith("0–"))] for totals, name in effects]
    return [
        element("h2", "2. Detonate it"),
        _text(
            "Roll 3d6. Above the fizzle number is a full blast. At or under it, the missile fizzles: roll 2d6, and",
            f"take off 1 for every full {rules.fizzle.modifier_step} in the fizzle number.",
            "A failure does nothing at all.",
        ),
        _table([["Effect", "2d6, less that"], *rows]),
    ]


def _second_stage(rules: Rules) -> list[Markup]:
    town, bridge = (
        attacks_on_ground(rules, "second_stage", None, 0, ground)[0].odds
        for ground in (Ground("town"), Ground("water", road="intact"))
    )
    squads = range(1, rules.sizes.squads_in_counter + 1)
    divers = (
        f"{each.name} underwater: "
        + ", ".join(f"{spillover_odds(rules, each, count, Ground('water'))} for ×{count}" for count in squads)
        + "."
        for each in rules.units.values()
        if each.fights_underwater
    )
    return [
        element("h2", "3. If the second stage fails"),
        _text(
            "Only its own hex is attacked, with no crater or fratricide. Roll one die for each counter at these odds.",
            f"Then roll one for the hex, if it has a town, forest or road, at {town} (a river bridge {bridge}).",
        ),
        _table([["Counter (× squads)", "Open", "Rough", "Town"], *spillover_by_name(rules)]),
        _text("Rough is forest, swamp, rubble or a small crater.", *divers, "Ogres and all other units are unharmed."),
    ]


def _blast_rows(rules: Rules) -> list[list[str]]:
    names = row_names(rules)
    rows = []
    for row in rules.blast:
        label = names.get(row, "")
        if label.endswith(" SP"):
            label = f"building or laser of {label}"
        types = [unit.name for unit in rules.units.values() if unit.row == row != unit.kind]
        label = ", ".join(filter(None, [label, *types])) or row
        odds = [each.replace("NE", NOTHING) for each in odds_by_distance(rules, "full", row, 0)]
        rows.append([with_capital(label), *odds])
    return [["Distance, plus cover", *map(str, range(1, blast_reach(rules, "full") + 1))], *rows]


def _blast(rules: Rules) -> list[Markup]:
    cover, reach = rules.cover, rules.fratricide
    how = [
        _text(
            f"All in the missile's own hex is destroyed. A full blast leaves a {cratered(Ground(), 'full')}, and a",
            f"reduced one a {cratered(Ground(), 'reduced')} (a second makes a crater). In water there is none.",
        ),
        _text(
            f"For anything else, take its distance, times {distance_factor(rules, 'reduced')} if the explosion was",
            "reduced. Add its cover, and read the odds. Roll one die for each vehicle, post, squad, Ogre weapon,",
            f"hex and road, and for each {rules.sizes.points_a_roll} treads or SP, rounded up.",
        ),
        _text(
            f"Cover: forest +{cover.forest}, swamp +{cover.swamp}, town +{cover.town}, underwater +{cover.underwater},",
            f"infantry in rubble or a small crater +{cover.infantry_in_rubble}. A hex or a road takes no cover.",
        ),
        _text(
            f"Fratricide: this turn, no missile may fly within {counted(reach.full, 'hex')} of a full blast, or "
            f"{reach.reduced} of a reduced one. Any that is already aimed there is lost."
        ),
    ]
    heading = element("h2", "4. If it explodes, in full or reduced")
    return [heading, _columns(how[:2], how[2:]), _table(_blast_rows(rules), "blast")]


def _damage_dice(rules: Rules) -> list[Markup]:
    notes = [
        f"Odds of X need no dice: count each die as an X. NE, {NOTHING} and a distance beyond the table do nothing.",
        "A lost missile rack takes an internal missile with it.",
    ]
    if rules.readings.river_bridges:
        notes.append(f"A cut river bridge destroys all on it but an Ogre: {OGRE_IN_THE_RIVER}.")
    effects = [["Target", "Explosion: D", "Explosion: X", "Second stage: D", "Second stage: X"], *effect_rows(rules)]
    tables = _columns([_table(combat_rows(rules))], [_table(effects)], "dice")
    return [element("h2", "5. Read each damage die"), tables, _text(*notes)]
