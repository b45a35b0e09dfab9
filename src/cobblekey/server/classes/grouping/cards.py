"""The cards that each group plays with when the class is seated by group."""

from collections.abc import Mapping, Sequence

from cobblekey.core import history
from cobblekey.core.rules import AnyRules
from cobblekey.games import GAMES
from cobblekey.learning import lessons
from cobblekey.learning.course.units import Unit, find_unit, units
from cobblekey.server.classes import decks
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import RoundStarted
from cobblekey.server.classes.grouping.records import letter
from cobblekey.server.storage.store import Store
from cobblekey.tables import creation
from cobblekey.tables.errors import Conflict, NotFound


async def group_rules(
    store: Store, room: Classroom, plan: RoundStarted, taught: Sequence[Unit]
) -> dict[int, AnyRules]:
    """For the groups with cards of their own. ``taught`` has the lesson's units, if it has any."""
    game, state = GAMES[plan["game"]], room.state
    if state.grouping.seating != "by_group" or not game.has_card_code:
        return {}
    # A level that suits the lesson's deck could leave another with no cards.
    options = {name: value for name, value in plan["options"].items() if name != "level"}
    rules = {}
    for group in sorted(set(state.groups.group_of.values())):
        if deck := await _deck(store, room, group, taught):
            own = {**options, game.material_option: deck}
            trial = await creation.deal(room.tables, plan["game"], plan["players"], own)
            rules[group] = history.rules_of(trial)
    return rules


def shifted(taught: Sequence[Unit], shift: int) -> Unit | None:
    """The unit before the first of these, or after the last. None past an end of the course."""
    numbers = [unit.number for unit in taught]
    if not numbers:
        return None
    wanted = shift + (min(numbers) if shift < 0 else max(numbers))
    return next((unit for unit in units().values() if unit.number == wanted), None)


async def _deck(
    store: Store, room: Classroom, group: int, taught: Sequence[Unit]
) -> Mapping[str, object] | None:
    settings = room.state.grouping.settings[group]
    if settings["deck_id"]:
        try:
            stored = await decks.material(store, room, settings["deck_id"], "cards")
        except (NotFound, Conflict):
            raise Conflict("group_deck_gone", letter=letter(group)) from None
        # A table sends its deck's name, which a teacher may have chosen to say whom it is for.
        return {**stored, "name": room.state.name}
    if settings["unit"]:
        return lessons.unit_deck(find_unit(settings["unit"]))
    unit = shifted(taught, settings["shift"]) if settings["shift"] else None
    return lessons.unit_deck(unit) if unit else None
