"""The teacher's routes for a lesson: rounds of games, and tasks."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from cobblekey.core import validate
from cobblekey.decks.drafts import DeckKind
from cobblekey.games import GAMES
from cobblekey.learning.course.units import Unit, find_unit
from cobblekey.server.api.auth import AsTeacher, teacher_access
from cobblekey.server.api.dependencies import ServicesDep, limit_creation
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes import decks, teacher
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.dashboard import Dashboard
from cobblekey.server.classes.events import Order, RoundStarted
from cobblekey.server.classes.set_work.check_up import make_check_up
from cobblekey.server.classes.set_work.puzzles import make_puzzles
from cobblekey.server.classes.set_work.quiz import make_quiz
from cobblekey.server.classes.set_work.registry import WorkSet
from cobblekey.server.classes.set_work.writing import make_writing, writing_units
from cobblekey.server.storage.store import Store
from cobblekey.service.schemas import Steps, Word
from cobblekey.tables.errors import Refusal
from cobblekey.tables.events import HelpLevel
from cobblekey.tables.metadata import HINT_STEPS

router = APIRouter(prefix="/classes/{code}")


class CardChoice(Body):
    """What a round or task is on: some concepts, a unit of the course, or a deck of the class."""

    concepts: Steps = Field(default_factory=list)
    unit: Word | None = None
    deck_id: Word | None = None

    def chosen_unit(self, *, has_deck: bool) -> Unit | None:
        if self.unit is None:
            return None
        if self.concepts or has_deck:
            raise Refusal("unit_goes_alone")
        return find_unit(self.unit)

    async def chosen_deck(
        self, store: Store, room: Classroom, kind: DeckKind, inline: object
    ) -> dict[str, object] | None:
        """The deck that ``deck_id`` names. ``inline`` is one that the request holds itself."""
        if self.deck_id is None:
            return None
        if self.concepts or self.unit or inline is not None:
            raise Refusal("deck_id_goes_alone")
        return dict(await decks.material(store, room, self.deck_id, kind))


class NewRound(CardChoice):
    game: Word
    players: int
    options: dict[str, object] = Field(default_factory=dict)
    minutes: Annotated[float, Field(gt=0, le=240)] | None = None
    help: HelpLevel = "read"
    hints: bool = True
    hint_steps: Annotated[int, Field(ge=HINT_STEPS - 1, le=HINT_STEPS)] = HINT_STEPS
    bot: Word = "easy"
    by_standings: bool = False

    def plan(self) -> RoundStarted:
        return {
            "type": "round",
            "game": self.game,
            "players": self.players,
            "options": self.options,
            "minutes": self.minutes,
            "help": self.help,
            "hints": self.hints,
            "hint_steps": self.hint_steps,
            "bot": self.bot,
        }


class NewTask(CardChoice):
    kind: Literal["check-up", "quiz", "puzzles", "writing"]
    deck: dict[str, object] | None = None
    count: Annotated[int, Field(ge=1, le=30)] = 8
    level: Annotated[int, Field(ge=1, le=3)] = 1
    interrupt: bool = True


class NewOrder(Body):
    order: Order


@router.post("/round", dependencies=[Depends(teacher_access), Depends(limit_creation)])
async def start_round(room: AsTeacher, body: NewRound, services: ServicesDep) -> Dashboard:
    """Seat everyone who is here. Games still in play end first."""
    unit = body.chosen_unit(has_deck="deck" in body.options)
    plan = body.plan()
    game = GAMES[validate.choice(body.game, "game", GAMES)]
    kind: DeckKind = "cards" if game.has_card_code else "codinca"
    option = game.material_option
    if deck := await body.chosen_deck(services.store, room, kind, body.options.get(option)):
        plan["options"] = {**body.options, option: deck}
    return await teacher.start_round(
        services.store, room, plan, body.concepts, unit, body.by_standings
    )


@router.post("/task")
async def set_task(room: AsTeacher, body: NewTask, services: ServicesDep) -> Dashboard:
    """Set everyone a check-up, a quiz, puzzles or writing. Games in play are paused."""
    unit = body.chosen_unit(has_deck=body.deck is not None)
    deck = await body.chosen_deck(services.store, room, "cards", body.deck) or body.deck
    content: WorkSet
    match body.kind:
        case "check-up":
            content = await make_check_up(services, body.concepts, deck, unit)
        case "quiz":
            content = await make_quiz(services, body.concepts, deck, unit)
        case "puzzles":
            content = await make_puzzles(
                services, body.concepts, deck, unit, body.count, body.level
            )
        case "writing":
            content = make_writing(writing_units(body.concepts, deck, unit), body.count)
    return await teacher.set_task(room, content, body.interrupt)


@router.post("/orders")
async def give_order(room: AsTeacher, body: NewOrder) -> Dashboard:
    """Pause, resume or end every table, end the task, or end the lesson."""
    return await teacher.change(room, lambda: {"type": body.order})
