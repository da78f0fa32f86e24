"""Units that join the roster because a line names their type. That is always announced."""

from fizzle.core.errors import Refusal
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE
from fizzle.core.rules.board.roster import Recruits, enlist
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed


def announce_recruits(draft: Draft) -> None:
    """Say which units this line added to the roster, as a warning if existing ones may have been meant."""
    game = draft.game
    known = draft.start.units
    if len(game.units) == len(known):
        return
    recruits = [unit for unit in game.units.values() if unit.key not in known]
    types = {recruit.type for recruit in recruits}
    alike = [unit for unit in known.values() if unit.type in types]
    added = f"Added to the roster: {listed(unit.name for unit in recruits)}"
    ogres = [unit.name for unit in known.values() if game.type_of(unit).kind == "ogre"]
    lost = [unit.name for unit in alike if unit.state != "ready" and unit.type != LOOSE_MISSILE]
    on_map = [unit.name for unit in alike if unit.hex]
    if lost:
        draft.warn(f"{added}, though it has lost {listed(lost, most=4)}.")
    elif on_map:
        draft.warn(f"{added}, besides {listed(on_map, most=4)} on the map, which go by name.")
    elif ogres and any(game.type_of(unit).kind == "weapon" for unit in recruits):
        draft.warn(f"{added}, with weapons of some other Ogre than {listed(ogres, most=4)}.")
    else:
        draft.say(f"{added}.", "added")


def the_one_ogre(draft: Draft, code: str) -> Unit:
    """Return the only living Ogre of this type, adding one if there is none. Refuse if there are several."""
    ogres = [unit for unit in draft.game.units.values() if unit.type == code and unit.alive]
    if len(ogres) > 1:
        raise Refusal(f"`{code}` could be {listed(unit.name for unit in ogres)}. Give the name of the one that fires.")
    if not ogres:
        ogres = enlist(draft, Recruits(code, 1))
    return ogres[0]
