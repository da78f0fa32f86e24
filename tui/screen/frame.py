"""The whole screen as rows: the banner, each pane in its border, the Dice pane and the footer."""

from typing import NamedTuple

from rich.cells import cell_len

from fizzle.core.rules.house_rules import has_house_rules
from fizzle.tui.control.controller import Controller
from fizzle.tui.control.general_keys import KEYS_ANYWHERE
from fizzle.tui.drawing.layout import BORDER, Box, Claim, arrange
from fizzle.tui.drawing.rows import Row, Span, blank, fitted, padded, restyled, width_of, wrapped
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Drawing, Pane

_TALL = 30
_ENTRY_LEFT = len("│ › ")
# The heavier line marks the focus where there is no colour.
_LIGHT, _HEAVY = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")


class Frame(NamedTuple):
    rows: list[Row]
    boxes: dict[Pane, Box]
    is_unfinished: bool = False

    def pane_at(self, x: int, y: int) -> tuple[Pane | None, int, int]:
        """Return the pane at a point of the screen, and that point counted from inside the pane's border."""
        for pane, box in self.boxes.items():
            if box.x <= x < box.x + box.width and box.y <= y < box.y + box.height:
                return pane, x - box.x - 1, y - box.y - 1
        return None, x, y


def entry_box(width: int, height: int) -> Box:
    """Return the entry line's box. It depends only on the screen's size, so typing never causes a new layout."""
    return Box(_ENTRY_LEFT, max(height - 3, 0), max(width - _ENTRY_LEFT - 2, 1), 1)


def draw_frame(controller: Controller, width: int, height: int) -> Frame:
    """Share out the screen, fit each pane to its box, and draw them all."""
    head = [_banner(controller, width), *_coach(controller, width)]
    asked = controller.dice.rows(width - BORDER - 2, 2 if height >= _TALL else 1)
    if controller.focus.active and controller.focus.active.hides_the_prompt:
        asked = []
    inside = [[Span(" "), *row] for row in (*asked, [Span("›", "notable strong")])]
    dice = _bordered("Dice", Drawing(inside), width, len(inside) + BORDER, active=controller.focus.active is None)
    foot = [*dice, footer(controller, width)]

    area = Box(0, len(head), width, max(height - len(head) - len(foot), 0))
    panes = [pane for pane in controller.focus.panes if not pane.why_absent()]
    placed = zip(panes, arrange(area, [_claim(pane, panes) for pane in panes]), strict=True)
    boxes = {pane: box for pane, box in placed if box}
    body = blank(area.height)
    is_unfinished = controller.dice.view.feedback.verdict == "working"
    for pane, box in sorted(boxes.items(), key=lambda each: each[1].x):
        pane.fit(box.width - BORDER, box.height - BORDER)
        drawing = pane.draw(box.width - BORDER, box.height - BORDER)
        is_unfinished |= drawing.is_unfinished
        for y, row in enumerate(_bordered(pane.name.capitalize(), drawing, *box[2:], active=pane.is_active), box.y):
            body[y - area.y] += row
    # In a window too low for it all, the banner stays and the entry line keeps its row.
    banner, *rest = head + body + foot
    return Frame([banner, *rest[len(rest) - height + 1 :]], boxes, is_unfinished)


def _claim(pane: Pane, panes: list[Pane]) -> Claim:
    """A main pane gives way to one that it would cover, while that one has the focus or is being searched."""
    is_wanted = pane.view.search or any(each.is_active and each.slot in ("top", "main") for each in panes)
    is_in_the_way = pane.slot == "main" and is_wanted and not pane.is_active
    return Claim(pane.slot, pane.wish, pane.needs_to_be_seen and not is_in_the_way)


def _bordered(title: str, drawing: Drawing, width: int, height: int, *, active: bool) -> list[Row]:
    strokes, edge, title_style = _LIGHT, "border", ""
    if active:
        strokes, edge, title_style = _HEAVY, "notable", "notable strong"
    top_left, top_right, bottom_left, bottom_right, across, down = strokes
    inner = max(width - BORDER, 0)
    heading, caption = _label(title, inner), _label(drawing.caption, inner)
    top = [Span(top_left + across, edge), Span(heading, title_style)]
    top.append(Span(across * (inner - 1 - cell_len(heading)) + top_right, edge))
    bottom = [Span(bottom_left + across * (inner - 1 - cell_len(caption)), edge), Span(caption, "quiet")]
    bottom.append(Span(across + bottom_right, edge))
    rows = (drawing.rows + blank(height))[: height - BORDER]
    return [top, *([Span(down, edge), *padded(row, inner), Span(down, edge)] for row in rows), bottom]


def _label(text: str, width: int) -> str:
    if not text or width <= 4:
        return ""
    return f" {fitted(text, width - 4).rstrip()} "


def _banner(controller: Controller, width: int) -> Row:
    workspace, game = controller.workspace, controller.session.game
    facts = [workspace.name, game.turn_name()]
    if has_house_rules(game.rules):
        facts.append("house rules")
    name, saved = " Fizzle ", "saved " if workspace.is_saved else "not saved "
    middle = fitted(f" {' · '.join(facts)}", width - len(name) - len(saved))
    return [Span(name, "banner"), Span(middle, "bar"), Span(saved, "bar quiet")]


def _coach(controller: Controller, width: int) -> list[Row]:
    tour = controller.workspace.tour
    if tour is None:
        return []
    rows = wrapped(tour.advice(controller.session.game), width - 2, "strong")
    return [restyled(padded([Span(" "), *row], width), "bar") for row in rows]


def footer(controller: Controller, width: int) -> Row:
    """Return the screen's bottom row: the focused pane's keys, or else the general keys that are of use now.

    If room is short, the gaps narrow and Ctrl is written as ^.
    """
    keys = controller.focus.footer_keys()
    if controller.focus.active is None:
        keys = _of_use_now(controller)
    for ctrl, gap in (("ctrl+", "   "), ("ctrl+", "  "), ("^", "  "), ("^", " ")):
        row: Row = []
        for key in keys:
            row += [Span(key.signs[0].replace("ctrl+", ctrl), "notable strong"), Span(f" {key.label}"), Span(gap)]
        if width_of(row[:-1]) <= width:
            break
    return restyled(padded(row, width), "bar")


def _of_use_now(controller: Controller) -> list[Key]:
    """Return the general keys that a newcomer needs, with help first. Leave out those with nothing to act on yet."""
    record = controller.session.record
    labels = {"f1": "what to type"}
    if record.entries:
        labels["ctrl+z"] = "undo"
    if record.game.rolls:
        labels["f4"] = "fix a roll"
    if record.game.board:
        labels["f5"] = "map"
    if controller.workspace.saves:
        labels["ctrl+o"] = "games"
    labels["ctrl+c"] = "quit"
    by_name = {key.names.split()[0]: key for key in KEYS_ANYWHERE}
    return [by_name[name]._replace(label=label) for name, label in labels.items()]
