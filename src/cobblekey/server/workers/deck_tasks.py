"""What the deck editor asks of a worker process, which has no need to import the web server."""

from base64 import b64encode
from typing import Any

from cobblekey.art import action_card
from cobblekey.decks.reading import Reading, read_bytes, read_mapping
from cobblekey.decks.writing import write

MAX_FINDINGS = 200


def checked(material: dict[str, Any], index: int | None, language: str) -> dict[str, Any]:
    # This brings in numpy, which the server's own process does not need.
    from cobblekey.decks import checking, odds

    reading = checking.check(read_mapping(material))
    answer = _report(reading, language) | {"study": None}
    if reading.material and index in checking.runnable(reading):
        card = reading.material["actions"][index]
        found = odds.examples(checking.judge_of(card))
        study: dict[str, Any] = {"solving": found.solving, "failing": found.failing}
        if not any(fault.field == "numbers" for fault in reading.faults):
            study |= checking.measure(card, reading.material["numbers"])
        if not any(fault.place.card == index for fault in reading.faults):
            study["svg"] = str(action_card(card, tall=True))
        answer["study"] = study
    return answer


def imported(content: bytes, name: str, language: str) -> dict[str, Any]:
    return _report(read_bytes(content, name), language)


def exported(material: dict[str, Any], form: str) -> dict[str, str]:
    reading = read_mapping(material)
    return {"content": b64encode(write(reading.material or reading.sound(), form)).decode()}


def _report(reading: Reading, language: str) -> dict[str, Any]:
    return {
        "kind": reading.kind,
        "material": reading.material,
        "faults": [fault.to_json(language) for fault in reading.faults[:MAX_FINDINGS]],
        "warnings": [warning.to_json(language) for warning in reading.warnings[:MAX_FINDINGS]],
    }
