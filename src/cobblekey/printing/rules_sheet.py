"""The page of rules that comes with the cards."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from cobblekey import art
from cobblekey.art import Drawing
from cobblekey.printing.components import Components
from cobblekey.printing.style import Style

SECTIONS = {
    "cards": ["numbers", "actions"],
    "solving": ["run"],
    "deal": ["deal", "kickoff"],
    "runs": ["run"],
    "turn": ["step_lay", "step_replace", "step_exchange", "step_pass", "correct", "draw"],
    "score": ["score"],
    "challenge": ["challenge"],
    "cobble_end": ["end"],
    "teams": ["step_seats", "step_cut", "step_deal", "step_community", "first"],
    "league_turn": ["step_solve", "step_replace", "step_draw", "step_give", "step_discard", "pass"],
    "silence": ["quiet"],
    "league_end": ["end"],
    "temple": ["step_tiles", "step_elements", "step_deal", "step_first"],
    "keys": ["what", "shapes"],
    "actions": ["what", "step_mixed", "step_switches", "step_flips"],
    "spirits": ["when", "step_push", "step_rotate", "step_trap"],
    "claim": ["claim"],
    "no_undo": ["rule"],
    "codinca_end": ["end"],
}
"""Each section's passages, in order: the messages ``sheet.rules.SECTION.PASSAGE``.

A passage whose name starts with ``step`` is numbered, and any other is a paragraph.
"""


class Passage(TypedDict):
    """Every second part is bold."""

    step: bool
    parts: list[str]


class Section(TypedDict):
    title: str
    passages: list[Passage]
    picture: NotRequired[Drawing]
    height: NotRequired[float]


class RulesSheet(TypedDict):
    title: str
    lead: str
    emblem: Drawing | None
    columns: list[list[Section]]
    credit: str


def rules_sheet(
    game: str, columns: Sequence[Sequence[str]], components: Components, style: Style
) -> RulesSheet:
    return {
        "title": style.say("rulebook.page.title", game=game),
        "lead": style.say(f"sheet.aim.{game}"),
        "emblem": None if style.low_ink else art.emblem(game),
        "columns": [[_section(name, components, style) for name in column] for column in columns],
        "credit": f"{style.say(f'rulebook.credit.{game}')} {style.say('sheet.unofficial')}",
    }


def _section(name: str, components: Components, style: Style) -> Section:
    section: Section = {"title": style.say(f"sheet.rules.{name}.title"), "passages": []}
    for passage in SECTIONS[name]:
        words = style.say(f"sheet.rules.{name}.{passage}", **components.facts)
        section["passages"].append({"step": passage.startswith("step"), "parts": words.split("**")})
    if picture := components.pictures.get(name):
        section["picture"] = picture.drawing
        section["height"] = picture.height
    return section
