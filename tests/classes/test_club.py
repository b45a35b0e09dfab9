"""A season's standings: in-process from events, and by the API."""

import pytest

from cobblekey.server.classes.club import PAGE, club
from tests.classes.client import Class
from tests.classes.test_state import ROUND, after

SEASON = {"type": "season"}


def seats(*scores):
    return [{"pupil": n, "score": s, "won": s == max(scores)} for n, s in enumerate(scores)]


def on_screen(*scores, game="cobble"):
    result = {"type": "result", "code": "TABLE", "seats": seats(*scores)}
    return ROUND | {"game": game}, {"type": "table", "code": "TABLE"}, result


def on_paper(name, *scores, game="cobble"):
    return {"type": "paper_game", "id": name, "game": game, "seats": seats(*scores)}


def rows(shown, game="cobble"):
    fields = ("place", "pupil", "games", "wins", "points")
    return [tuple(row[field] for field in fields) for row in shown["standings"][game]]


def test_standings_last_across_lessons_and_are_kept_for_each_game():
    state = after(
        *on_screen(9, 4),
        {"type": "end_lesson"},
        *on_screen(1, 3, game="codinca"),
        *on_screen(0, 0),
        on_paper("a", 2, 20),
    )
    assert len(state.lessons) == 2
    assert rows(club(state)) == [(1, 1, 2, 1, 24), (2, 0, 2, 1, 11)]
    assert rows(club(state), "codinca") == [(1, 1, 1, 1, 3), (2, 0, 1, 0, 1)]
    assert rows(club(state), "league") == []


def test_pupils_who_are_level_share_a_place():
    assert rows(club(after(on_paper("a", 5, 5)))) == [(1, 0, 1, 1, 5), (1, 1, 1, 1, 5)]


def test_a_correction_stays_in_its_season_and_leaves_no_trace_of_the_mistake():
    state = after(on_paper("a", 9, 4), SEASON, on_paper("a", 1, 4, game="codinca"))
    assert rows(club(state, 0)) == rows(club(state, 1), "codinca") == []
    assert rows(club(state, 0), "codinca") == [(1, 1, 1, 1, 4), (2, 0, 1, 0, 1)]


def test_a_long_season_is_read_a_page_at_a_time():
    state = after(*(on_paper(str(n), 1, 2) for n in range(PAGE + 2)))
    assert (len(club(state)["paper_games"]), club(state)["pages"]) == (PAGE, 2)
    assert [game["id"] for game in club(state, page=1)["paper_games"]] == ["1", "0"]


def result(*scores, game="cobble"):
    return {"game": game, "seats": [{"pupil": pupil, "score": score} for pupil, score in scores]}


def test_a_season_outlasts_a_restart_and_a_removed_pupil(own_server):
    group = Class(own_server, 3)
    ada, ben, cy = (group.number_of(f"Pupil {n}") for n in range(3))
    league = result((ada, 30), (None, 12), (ben, 30), (cy, 12), game="league")
    for _ in range(2):
        group.teach("/club/games/first", league)
    group.teach("/club/games/slip", result((ada, 3), (ben, 99)))
    for _ in range(2):
        assert group.ask("/club/games/slip", group.key, method="DELETE").status_code == 200
        assert len(group.teach("/club/seasons", {})["seasons"]) == 2
    group.teach(f"/pupils/{cy}/remove", {})
    group.join("Newcomer")
    own_server.restart()
    assert rows(group.teach("/club"), "league") == []
    first = group.teach("/club?season=0")
    assert rows(first, "league") == [(1, ada, 1, 1, 30), (1, ben, 1, 1, 30)]
    assert rows(first) == []
    assert group.ask("/club?season=2", group.key).status_code == 404


@pytest.mark.slow
def test_a_result_that_cannot_be_is_refused_with_its_cause(server):
    group = Class(server, 1)
    ada = group.number_of("Pupil 0")
    refused = {
        "player_count": result((ada, 1), (None, 2), game="league"),
        "not_choice": result((ada, 1), (None, 2), game="chess"),
        "club_pupil_twice": result((ada, 1), (ada, 2)),
        "club_no_pupil": result((None, 1), (None, 2)),
        "club_no_score": result((ada, 0), (None, 0)),
        "no_such_pupil": result((ada, 1), (999, 2)),
    }
    for code, body in refused.items():
        assert group.ask("/club/games/a", group.key, body).json()["error"]["code"] == code
    by_pupil = group.ask("/club/games/a", group.tokens["Pupil 0"], result((ada, 9), (None, 2)))
    assert by_pupil.json()["error"]["code"] == "teacher_only"
    assert group.teach("/club")["paper_games"] == []
