"""A class's report as rows for a spreadsheet."""

from datetime import datetime
from typing import Final

from cobblekey.cards.translation import translated_title
from cobblekey.core.messages import catalogue, say
from cobblekey.server.classes.pacing import paced
from cobblekey.server.classes.report import Totals, pupils_by_name
from cobblekey.server.classes.state import ClassState

_COUNTS: Final = ("tries", "first_tries", "right_first", "hints", "quiz_asked", "quiz_right")
_COLUMNS = ("lesson", "date", "pupil", "concept", *_COUNTS, "needs_help", "thin", "misread")


async def rows(state: ClassState, language: str) -> list[list[str | int]]:
    """A header, and then a row for each lesson, pupil and concept."""
    table: list[list[str | int]] = []
    table.append([say(f"classes.column.{name}", {}, language) for name in _COLUMNS])
    words = {True: say("classes.yes", {}, language), False: say("classes.no", {}, language)}
    pupils = pupils_by_name(state)
    async for lesson in paced(range(len(state.lessons))):
        day = datetime.fromtimestamp(state.lessons[lesson]).astimezone().date().isoformat()
        totals = Totals(state, [lesson])
        for pupil in (totals.pupil_report(*one) for one in pupils):
            cards = [state.cards[one["card"]] for one in pupil["misread"]]
            for concept, tally in pupil["concepts"].items():
                name = str(catalogue(language).get(f"concept.{concept}.name", concept))
                misread = (card for card in cards if card["concept"] == concept)
                titles = "; ".join(
                    translated_title(card["title"], card["code"], language) for card in misread
                )
                counts = [tally[count] for count in _COUNTS]
                marks = [words[tally["needs_help"]], words[tally["thin"]]]
                table.append([lesson + 1, day, pupil["name"], name, *counts, *marks, titles])
    return table
