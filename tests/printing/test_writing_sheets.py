import re

import pytest

from cobblekey.learning.exercises import exercise, mark, pose
from cobblekey.printing import MAX_EXERCISES, Style, WritingSheets
from tests.printing.reading import Box, pages, squeezed

pytestmark = pytest.mark.slow

ADDRESS = re.compile(r"/puzzles/(\w+)/(\d+)\?unit=([\w-]+)")


@pytest.mark.parametrize(
    ("unit", "style"), [("functions", Style()), ("match", Style("letter", True, "es"))]
)
def test_each_brief_is_printed_and_the_key_has_its_answer(unit, style):
    leaves = pages(WritingSheets(unit, MAX_EXERCISES, seed=1).pdf(style))
    start = next(at for at, page in enumerate(leaves) if ADDRESS.search(page.text))
    assert start % 2 == 0, "the key would be on the back of a pupil's page"
    questions = squeezed("".join(page.text for page in leaves[:start]))
    key = "".join(page.text for page in leaves[start:])
    made = [exercise(f"{kind}/{unit}/{seed}") for kind, seed, unit in ADDRESS.findall(key)]
    assert [each.kind for each in made] == ["order"] * 4 + ["fix"] * 4 + ["write"] * 4
    for each, answer in zip(made, ADDRESS.split(key)[4::4], strict=True):
        assert squeezed(pose(each.name, style.language)["brief"]) in questions
        assert squeezed(each.buggy) in questions
        assert squeezed(each.reference) in squeezed(answer)
    for page in leaves:
        printable = Box(12, 12, page.width - 12, page.height - 6)
        assert all(printable.holds(letter.box) for letter in page.letters())


def test_the_keys_letters_put_the_lines_in_a_right_order():
    sheets = WritingSheets("totals", 1, seed=2)
    [made] = sheets.exercises()
    letters = re.search(r"The order: ([A-Z, ]+)\.", pages(sheets.pdf(Style()))[-1].text)[1]
    ordered = [made.lines[ord(letter) - ord("A")] for letter in letters.split(", ")]
    assert ordered == [line.strip() for line in made.answer.split("\n")]
    assert mark(made.name, made.answer)["outcome"] == "right"
