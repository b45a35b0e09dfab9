from benchmarks.check_up_readers import solves
from cobblekey.learning.check_up import Judgement, diagnose, explaining

STRICT = "strict-includes-equal"


def judged(limit, face, *misreadings, is_chosen=False):
    code = f"return card.value > {limit}"
    verdict = solves(code, "condition", (face,), misreadings)
    return Judgement("condition", code, (face,), verdict, is_chosen)


def sitting(*misreadings, limits=(2, 3, 4)):
    faces = {limit: ("b0", f"g{limit}", "r6", "y7") for limit in limits}
    return [judged(limit, face, *misreadings) for limit in limits for face in faces[limit]]


def test_a_finding_counts_its_times_and_chances_and_keeps_the_examples():
    [finding] = diagnose(sitting(STRICT)).findings
    assert finding[:3] == (STRICT, 3, 3) and not finding.is_thin
    assert [example.run for example in finding.examples] == [("g2",), ("g3",), ("g4",)]


def test_a_finding_from_one_card_is_thin():
    threes = [judged(3, face, STRICT) for face in ("b3", "r3", "y3")]
    [finding] = diagnose([*sitting(STRICT, limits=[3]), *threes]).findings
    assert finding.times == 4 and finding.is_thin


def test_one_wrong_answer_names_nothing_but_can_be_explained():
    wrong = judged(5, "b5", STRICT)
    assert diagnose([*sitting(), wrong]) == ((), False, False)
    assert explaining(wrong) == STRICT
    assert explaining(judged(5, "b5")) is None


def test_no_evidence_is_thin_and_accuses_nobody():
    assert diagnose([]) == ((), False, True)


def test_a_run_counts_as_it_was_last_judged():
    assert diagnose([*sitting(STRICT), *sitting()]).findings == ()
    assert diagnose([judged(3, "b3", STRICT)] * 20).findings == ()


def test_a_run_with_an_asterisk_is_no_evidence():
    asterisk = Judgement("condition", "return card.value > 3", ("*",), False)
    assert diagnose([asterisk]) == diagnose([])


def test_refused_plays_name_a_misreading_only_if_they_keep_coming():
    def plays(wrong_limits):
        right = [judged(limit, "r7", is_chosen=True) for limit in range(1, 7)]
        return right + [judged(n, f"b{n}", STRICT, is_chosen=True) for n in wrong_limits]

    assert diagnose(plays([3])).findings == ()
    assert [finding.misreading for finding in diagnose(plays(range(1, 7))).findings] == [STRICT]
