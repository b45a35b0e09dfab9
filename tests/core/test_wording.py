"""How a message quotes what it was given."""

import json
from pathlib import Path

import pytest

import cobblekey
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.core.messages import say

INPUTS = Path(__file__).parent.parent / "inputs"


def test_a_number_in_quotes_is_called_text():
    record = json.loads((INPUTS / "format-as-text.json").read_text(encoding="utf-8"))
    with pytest.raises(cobblekey.BadRecord, match=r"“format” must .* not the text “1”") as caught:
        cobblekey.from_record(record)
    assert "no el texto «1»" in caught.value.message("es")


@pytest.mark.parametrize(
    ("check", "value", "words"),
    [
        (validate.number, 1.0, "not the decimal number 1.0."),
        (validate.number, True, "not the value true."),
        (validate.number, -1, "not -1."),
        (validate.text, 7, "not the number 7."),
        (validate.flag, "true", "not the text “true”."),
        (validate.items, "[]", "not the text “[]”."),
        (validate.items, {}, "not the set of names and values {}."),
        (validate.mapping, [1], "not the list [1]."),
        (lambda value, field: validate.choice(value, field, ["1"]), 1, "cannot be the number 1."),
        (lambda value, field: validate.choice(value, field, ["1"]), "2", "cannot be “2”."),
    ],
)
def test_a_value_of_the_wrong_type_is_named_as_what_it_is(check, value, words):
    with pytest.raises(BadSetup) as caught:
        check(value, "field")
    assert words in str(caught.value)


def test_only_right_to_left_facts_are_isolated():
    assert say("error.missing_field", {"field": "أقل من 4"}) == "“\u2068أقل من 4\u2069” is missing."
    assert say("error.missing_field", {"field": "größe"}) == "“größe” is missing."
