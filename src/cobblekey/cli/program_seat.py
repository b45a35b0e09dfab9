"""A bot in a seat at a live table: what it does each time that the table changes."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, cast

from cobblekey.cli.table_client import Refused, TableClient
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.state import View
from cobblekey.games import view_from_json
from cobblekey.lab.entrants import explain
from cobblekey.tables.messages import TableBody

# The table changed while the bot was thinking, and a message about that is on its way.
_OVERTAKEN = (HTTPStatus.CONFLICT, HTTPStatus.FORBIDDEN)


class ProgramSeat:
    def __init__(self, client: TableClient, seat: int, player: Any) -> None:
        self._client = client
        self._seat = seat
        self._player = player

    def play(self) -> TableBody:
        """Play to the end, and return the finished table."""
        changes = self._client.changes()
        try:
            while not (table := next(changes))["is_over"]:
                if self._vote(table) or self._is_to_move(table):
                    self._act(self._client.read())
        except Refused as refusal:
            if refusal.status == HTTPStatus.UNAUTHORIZED:
                raise BadSetup("join_seat_lost") from None
            raise
        return table

    def _is_to_move(self, table: TableBody) -> bool:
        if table["status"] != "playing" or table["paused"] or table["seats"][self._seat]["bot"]:
            return False
        answering = table["answering"]
        return self._seat in answering if answering else self._seat == table["to_move"]

    def _vote(self, table: TableBody) -> tuple[str, bool] | None:
        """A route and an answer, if one is due. Like the server's bots, it lets people decide."""
        if table["status"] != "playing" or table["seats"][self._seat]["bot"]:
            return None
        if table["take_back"] and self._seat not in table["take_back"]["agreed"]:
            return "/take-back/answer", True
        is_asked = any(not table["seats"][seat]["program"] for seat in table["stop_votes"])
        return None if is_asked == (self._seat in table["stop_votes"]) else ("/stop", is_asked)

    def _act(self, table: TableBody) -> None:
        if vote := self._vote(table):
            self._post(vote[0], {"agree": vote[1]})
        elif self._is_to_move(table):
            move = self._choose(self._view(table))
            try:
                self._post("/moves", {"version": table["version"], "move": move})
            except Refused as refusal:
                if refusal.status != HTTPStatus.UNPROCESSABLE_ENTITY:
                    raise
                raise BadSetup("join_illegal", move=excerpt(move), **refusal.facts) from None

    def _post(self, path: str, body: Mapping[str, object]) -> None:
        try:
            self._client.post(path, body)
        except Refused as refusal:
            if refusal.status not in _OVERTAKEN and not self._client.read()["is_over"]:
                raise

    def _view(self, table: TableBody) -> View:
        # A table takes answers to a play in any order, so the bot need not wait for earlier seats.
        return view_from_json({**cast(Mapping[str, object], table["view"]), "to_move": self._seat})

    def _choose(self, view: View) -> str:
        try:
            return str(self._player.choose(view))
        except (Exception, SystemExit) as error:
            raise BadSetup("join_crashed", reason=explain(error)) from None
