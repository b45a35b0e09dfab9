import pytest

from cobblekey.learning import lesson_plans
from cobblekey.learning.lesson_plans import LIMITS, WEEKS, ready_plan
from cobblekey.printing import Style, lesson_plan_pdf
from tests.printing.reading import pages, squeezed

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("week", range(1, WEEKS + 1))
def test_a_ready_plan_is_one_page_with_its_objective_and_starter(week):
    plan, style = ready_plan(week), Style("letter", language="es") if week % 2 else Style()
    [page] = pages(lesson_plan_pdf(plan, week, "Year 7", style))
    text = squeezed(page.text)
    assert squeezed(lesson_plans.objective(plan, style.language)) in text
    assert "35–45" in text
    for unit in lesson_plans.units_of(plan):
        assert all(squeezed(step.code) in text for step in unit.steps)


def test_the_starters_answers_are_pythons():
    [page] = pages(lesson_plan_pdf(ready_plan(1), 1, "Year 7", Style()))
    # Each card's number comes before its answer.
    assert "card.value>45True4False3False" in squeezed(page.text)
    assert "card.value<=23False2True1True" in squeezed(page.text)


def test_the_longest_plan_is_one_page_and_its_words_stay_text():
    words = {name: ("#pagebreak() *W* " * 99)[: LIMITS[name]] for name in ("title", "objective")}
    words["notes"] = "W" * LIMITS["notes"]
    plan = ready_plan(6) | words | {"units": ["comparisons", "for-loops", "match"]}
    [page] = pages(lesson_plan_pdf(plan, 6, "W" * 40, Style("letter", language="es")))
    assert squeezed(words["objective"]) in squeezed(page.text)
    assert squeezed(page.text).count("W") > LIMITS["notes"]
