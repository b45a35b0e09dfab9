from cobblekey.learning.lessons import quiz


def test_a_deck_of_many_concepts_makes_a_quiz_of_forty_questions():
    card = {"kind": "condition", "points": 1, "code": "return card.value > 3"}
    actions = [card | {"id": f"A{number}", "concept": f"idea {number}"} for number in range(300)]
    questions = quiz({"actions": actions}, seed=1)
    assert len(questions) == 40
    assert len({question["card"]["concept"] for question in questions}) == 20
