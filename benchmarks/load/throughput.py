"""Moves for each second of the server's CPU, beside boardgame.io."""

import asyncio
import json
import os
import shutil
import statistics
import subprocess
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.figures import Report
from benchmarks.load import rig

PEER = "boardgame.io@0.50.2"
TABLES = 50
ROUNDS = 9
MIN_RATIO = 0.65
METHOD = """
50 tables with two sockets each play random games of Codinca as fast as they can. boardgame.io plays
as many moves of a game that adds one to a count, in memory. The two take turns, and each figure is
the median of nine rounds after a warm-up. It needs Node and npm.

Other work on the machine moves the ratio by a tenth or more. The run fails if the sockets' ratio is
under 0.65 ×.
"""


async def _cobblekey_rate(
    server: rig.Server, tables: list[rig.Planted], by_request: bool = False
) -> float:
    async def play(table: rig.Planted, listeners: list[rig.Listener]) -> None:
        caller = rig.Caller(server.port)
        path = f"/api/tables/{table.code}/moves?legal=0"
        for version, (seat, move) in enumerate(table.moves, 1):
            if by_request:
                await caller.send(path, table.tokens[seat], {"version": version, "move": move})
            else:
                await listeners[seat].move(version, move)
            for listener in listeners:
                await listener.reach(version + 1)

    seated = [await rig.sit(server, table) for table in tables]
    began = server.cpu()
    await asyncio.gather(*map(play, tables, seated))
    spent = server.cpu() - began
    await asyncio.gather(*(listener.close() for listeners in seated for listener in listeners))
    return sum(len(table.moves) for table in tables) / spent


async def _peer_rate(server: rig.Server, name: str, lengths: list[int]) -> float:
    """The same number of moves, in the Socket.IO messages that boardgame.io's client sends."""

    async def wait_for(socket: ClientConnection, event: str) -> None:
        while not (text := await socket.recv()).startswith(event):
            if text == "2":
                await socket.send("3")

    async def sit(match: str, seat: int) -> ClientConnection:
        url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        socket = await connect(url, proxy=None, ping_interval=None)
        await socket.send("40/count,")
        await wait_for(socket, "40/count")
        await socket.send("42/count," + json.dumps(["sync", match, str(seat), None, 2]))
        await wait_for(socket, '42/count,["sync"')
        return socket

    async def play(match: str, sockets: list[ClientConnection], length: int) -> None:
        for number in range(length):
            seat = str(number % 2)
            action = {"type": "MAKE_MOVE", "payload": {"type": "add", "args": [], "playerID": seat}}
            await sockets[number % 2].send(
                "42/count," + json.dumps(["update", action, number, match, seat])
            )
            for socket in sockets:
                await wait_for(socket, '42/count,["update"')

    matches = [f"{name}-{number}" for number in range(len(lengths))]
    seated = [[await sit(match, seat) for seat in (0, 1)] for match in matches]
    began = server.cpu()
    await asyncio.gather(*map(play, matches, seated, lengths))
    spent = server.cpu() - began
    await asyncio.gather(*(socket.close() for sockets in seated for socket in sockets))
    return sum(lengths) / spent


def _median_rates(folder: Path) -> list[float]:
    """Ours by socket, the peer's, and ours by request. The first round is a warm-up."""
    install = [shutil.which("npm"), "install", "--silent", "--no-audit", "--prefix", folder, PEER]
    subprocess.run(install, check=True)
    shutil.copy(Path(__file__).with_name("peer.cjs"), folder)
    os.environ["NODE_ENV"] = "production"
    scripts = [rig.script("codinca", 2, seed) for seed in range(TABLES)]
    database = folder / "throughput.db"
    lengths = [len(each.moves) for each in scripts]
    batches = [[rig.plant(database, scripts) for _ in range(2)] for _ in range(ROUNDS + 1)]
    with (
        rig.serving(rig.cobblekey_on(database)) as ours,
        rig.serving(["node", "peer.cjs"], folder) as theirs,
    ):
        rates = [
            (
                asyncio.run(_cobblekey_rate(ours, one)),
                asyncio.run(_peer_rate(theirs, str(turn), lengths)),
                asyncio.run(_cobblekey_rate(ours, other, by_request=True)),
            )
            for turn, (one, other) in enumerate(batches)
        ]
    return [statistics.median(side) for side in zip(*rates[1:], strict=True)]


def measure(report: Report, folder: Path) -> None:
    with report.section("load-throughput", METHOD) as section:
        by_socket, peer, by_request = _median_rates(folder)
        section.table("Server", "Moves a CPU second", "Ratio")
        rates = {PEER: peer, "Cobblekey, by socket": by_socket, "Cobblekey, by request": by_request}
        for name, rate in rates.items():
            section.row(name, f"{rate:,.0f}", f"{rate / peer:.2f} ×")
    report.require(by_socket >= MIN_RATIO * peer, f"throughput: under {MIN_RATIO} × the peer's")
