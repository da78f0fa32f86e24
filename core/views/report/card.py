"""The card: the steps of a missile's flight and the tables of the rules in force, on one sheet of paper."""

from collections.abc import Iterable, Sequence
from html import escape

from fizzle.core.model.parts import Part
from fizzle.core.model.tables import Rules
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.blast.markers import second_stage_summary
from fizzle.core.rules.formulas import blast_reach, distance_factor, fizzle_effect
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.rules.naming import PART_NAMES
from fizzle.core.views.ranges import spans
from fizzle.core.views.tables.blast_table import odds_by_distance, row_names, spillover_notes, spillover_rows
from fizzle.core.views.tables.rule_tables import combat_rows, tracking_rows
from fizzle.core.wording import counted

_STYLE = """
@page { margin: 11mm; }
body { font: 1em/1.28 Arial, Helvetica, "Liberation Sans", sans-serif; color: #111; background: #fff;
  max-width: 188mm; margin: 0 auto; }
h1 { font: 700 1.9em Georgia, serif; margin: 0; border-bottom: 3px double #8c2f1b; }
h1 small { font: 400 .5em Arial, sans-serif; float: right; margin-top: .9em; }
h2 { font: 700 1.25em Georgia, serif; color: #8c2f1b; margin: .7em 0 .2em; }
p { margin: .25em 0; }
.columns { display: grid; grid-template-columns: 1fr 1fr; gap: 0 1.8em; }
table { border-collapse: collapse; width: 100%; margin: .3em 0; }
th, td { padding: .1em .3em; text-align: center; border-bottom: .5pt solid #bbb; }
th { border-bottom: 1pt solid #111; }
td:not(:first-child) { white-space: nowrap; }
tr > :first-child { text-align: left; overflow-wrap: anywhere; }
.blast td:not(:first-child) { width: 6.2%; }
footer { margin-top: .6em; font-size: .85em; color: #555; }
@media screen { body { margin: 1em auto; padding: 0 1em; } }
"""
_USUAL_TEXT = 2_650
"""How many characters of tables fit the sheet in type of full size. House rules that add more make the type smaller."""
_FULL_SIZE = 8.0


def as_card(rules: Rules) -> str:
    """Return a reference card of the missile rules and tables, as a web page that prints on one A4 or Letter sheet."""
    left = [_shooting(rules), _fizzling(rules)]
    right = [_second_stage(rules), _damage_dice(rules)]
    body = _columns(left, right) + _blast(rules)
    size = _FULL_SIZE * min(1.0, (_USUAL_TEXT / _weight(rules)) ** 0.75)
    whose = "With house rules" if has_house_rules(rules) else "Standard rules"
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>Cruise missiles: the card</title>\n'
        f"<style>html {{ font-size: {size:.1f}pt; }}{_STYLE}</style></head>\n"
        f"<body><h1>Cruise missiles, with fizzles <small>{whose}</small></h1>\n{body}\n"
        "<footer>Made with Fizzle, an unofficial aid for Ogre. It is no substitute for the rulebook.</footer>"
        "</body></html>\n"
    )


def _weight(rules: Rules) -> int:
    """Estimate how much the tables hold, in characters. Each row counts for the room that it leaves blank too."""
    rows = [*_gun_rows(rules), *spillover_rows(rules), *_blast_rows(rules), *combat_rows(rules)]
    return sum(len(row[0]) + 45 for row in rows)


def _columns(left: Iterable[str], right: Iterable[str]) -> str:
    return f'<div class="columns"><div>{"".join(left)}</div><div>{"".join(right)}</div></div>'


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def _text(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _table(rows: Sequence[Sequence[str]], kind: str = "") -> str:
    head, *body = rows
    lines = ["".join(f"<th>{escape(cell)}</th>" for cell in head)]
    lines += ["".join(f"<td>{escape(cell)}</td>" for cell in row) for row in body]
    return f'<table class="{kind}">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _gun_rows(rules: Rules) -> list[list[str]]:
    """Return the table of shooters. Those with the same figures share a row."""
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


def _shooting(rules: Rules) -> str:
    fizzle = rules.fizzle
    return "".join(
        [
            _heading("1. Shoot at it"),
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
    )


def _damage_dice(rules: Rules) -> str:
    return "".join(
        [
            _heading("Damage dice, for steps 3 and 4"),
            _table(combat_rows(rules)),
            _text(
                "X destroys. D disables a vehicle, or destroys one that is disabled. Infantry roll for each squad, "
                "and D or X kills it. Only X harms a train, a road, an Ogre or a building. Roll for each Ogre weapon, "
                f"and for each {rules.sizes.points_a_roll} treads or SP. D damages a town or forest, and X makes it "
                "rubble."
            ),
        ]
    )


def _fizzling(rules: Rules) -> str:
    effects = spans({total: OUTCOME_NAMES[fizzle_effect(rules, total)] for total in range(13)})
    rows = [[name.capitalize(), totals.replace("0–", "up to ", totals.startswith("0–"))] for totals, name in effects]
    return "".join(
        [
            _heading("2. Detonate it"),
            _text("Roll 3d6. Above the fizzle number is a full blast. At or under it, the missile fizzles."),
            _text(
                f"For a fizzle, roll 2d6, and take off 1 for every full {rules.fizzle.modifier_step} in the fizzle "
                "number. A failure does nothing at all."
            ),
            _table([["Effect", "2d6, less that"], *rows]),
        ]
    )


def _second_stage(rules: Rules) -> str:
    table = _table([["Spillover", "Open", "Rough", "Town"], *spillover_rows(rules)])
    notes = " ".join(spillover_notes(rules))
    return _heading("3. If the second stage fails") + _text(second_stage_summary(rules)) + table + _text(notes)


def _blast_rows(rules: Rules) -> list[list[str]]:
    names = row_names(rules)
    rows = []
    for row in rules.blast:
        label = names.get(row) or ", ".join(unit.name for unit in rules.units.values() if unit.row == row) or row
        if label.endswith(" SP"):
            label = f"building or laser of {label}"
        odds = [each.replace("NE", "·") for each in odds_by_distance(rules, "full", row, 0)]
        rows.append([label[0].upper() + label[1:], *odds])
    return [["Distance, plus cover", *map(str, range(1, blast_reach(rules, "full") + 1))], *rows]


def _blast(rules: Rules) -> str:
    cover, reach = rules.cover, rules.fratricide
    how = [
        _text("All in the missile's own hex is destroyed. Leave a crater there, or a small one if it was reduced."),
        _text(
            f"For anything else, take its distance, times {distance_factor(rules, 'reduced')} if the explosion was "
            "reduced. Add its cover, read the odds, and roll 1d6 on the table of damage dice."
        ),
        _text(
            f"Cover: forest +{cover.forest}, swamp +{cover.swamp}, town +{cover.town}, underwater "
            f"+{cover.underwater}, infantry in rubble +{cover.infantry_in_rubble}. A hex or a road takes no cover."
        ),
        _text(
            f"Fratricide: this turn, no missile may fly within {counted(reach.full, 'hex')} of a full blast, or "
            f"{reach.reduced} of a reduced one. Any that is already aimed there is lost."
        ),
    ]
    heading = _heading("4. If it explodes, in full or reduced")
    return heading + _columns(how[:2], how[2:]) + _table(_blast_rows(rules), "blast")
