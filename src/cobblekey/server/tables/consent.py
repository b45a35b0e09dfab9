"""What happens only if every person at the table agrees. Bots always do."""

from cobblekey.core import history
from cobblekey.core.errors import IllegalMove
from cobblekey.server.refusals import Conflict
from cobblekey.server.tables.ledger import TakeBack
from cobblekey.server.tables.moment import Moment
from cobblekey.server.tables.referee import Ruling, noted, outcome


def stop_vote(now: Moment, seat: int, agree: bool) -> Ruling | None:
    now.check_started()
    now.check_own_table()
    if agree == (seat in now.ledger.stop_votes):
        return None
    now.check_playing()
    now.check_person(seat)
    data = {"seat": seat, "agree": agree}
    if agree and now.ledger.people <= now.ledger.stop_votes | {seat}:
        stopped = now.state.stop()
        return Ruling("stop_vote", data | outcome(stopped), stopped)
    return Ruling("stop_vote", data, now.state)


def ask_take_back(now: Moment, seat: int, version: int) -> Ruling:
    """The version keeps a request that is sent twice from undoing two turns."""
    now.check_playing()
    now.check_own_table()
    now.check_person(seat)
    if not now.ledger.last_move <= version <= now.ledger.version:
        raise Conflict("stale_version")
    if now.ledger.take_back:
        raise Conflict("take_back_waiting")
    return _consider(now, TakeBack(seat, history.last_turn(now.state, seat), [seat]))


def answer_take_back(now: Moment, seat: int, agree: bool) -> Ruling | None:
    wish = now.ledger.take_back
    if wish is None or now.state.is_over or (agree and seat in wish.agreed):
        return None
    now.check_person(seat)
    dropped = Ruling("take_back_vote", {"wish": None}, now.state)
    if not agree:
        return dropped if seat == wish.seat else noted(dropped, seat, "declined")
    try:
        return _consider(now, wish._replace(agreed=[*wish.agreed, seat]))
    except IllegalMove:
        # A bot has shown a card while the others were making up their minds.
        return noted(dropped, wish.seat, "too_late")


def _consider(now: Moment, wish: TakeBack) -> Ruling:
    earlier = history.taken_back(now.state, wish.seat, wish.keep)
    if now.ledger.people.issubset(wish.agreed):
        return noted(Ruling("take_back", {"keep": wish.keep}, earlier), wish.seat, "took_back")
    return Ruling("take_back_vote", {"wish": wish._asdict()}, now.state)
