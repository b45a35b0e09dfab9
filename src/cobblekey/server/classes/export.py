"""A class's report as rows for a spreadsheet."""

from datetime import datetime
from typing import Any

from cobblekey.cards.wording import translated_card
from cobblekey.core.messages import catalogue, say
from cobblekey.server.classes.report import report
from cobblekey.server.classes.state import ClassState

_COUNTS = ("tries", "first_tries", "right_first", "hints", "quiz_asked", "quiz_right")


def rows(register: ClassState, language: str) -> list[list[Any]]:
    """A row for each lesson, pupil and concept."""
    columns = ("lesson", "date", "pupil", "concept", *_COUNTS, "needs_help", "thin", "misread")
    table: list[list[Any]] = [[say(f"classes.column.{name}", {}, language) for name in columns]]
    words = {True: say("classes.yes", {}, language), False: say("classes.no", {}, language)}
    for lesson, began in enumerate(register.lessons):
        day = datetime.fromtimestamp(began).astimezone().date().isoformat()
        for pupil in report(register, lesson)["pupils"]:
            cards = [register.cards[one["card"]] for one in pupil["misread"]]
            for concept, tally in pupil["concepts"].items():
                name = catalogue(language).get(f"concept.{concept}.name", concept)
                misread = (card for card in cards if card["concept"] == concept)
                titles = "; ".join(translated_card(card, language)["title"] for card in misread)
                counts = [tally[count] for count in _COUNTS]
                marks = [words[tally["needs_help"]], words[tally["thin"]]]
                table.append([lesson + 1, day, pupil["name"], name, *counts, *marks, titles])
    return table
