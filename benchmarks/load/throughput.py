"""Moves for each second of the server's CPU, beside boardgame.io."""

import asyncio
import json
import os
import shutil
import statistics
import subprocess
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load import rig

PEER = "boardgame.io@0.50.2"
TABLES = 50
TURNS = 9


async def _ours(server: rig.Server, tables: list[rig.Planted], by_request: bool = False) -> float:
    async def play(table: rig.Planted, listeners: list[rig.Listener]) -> None:
        caller, path = rig.Caller(server.port), f"/api/tables/{table.code}/moves?legal=0"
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


async def _theirs(server: rig.Server, name: str, lengths: list[int]) -> float:
    """The same number of moves, spoken in Socket.IO as its own client speaks them."""

    async def hear(socket: ClientConnection, event: str) -> None:
        while not (text := await socket.recv()).startswith(event):
            if text == "2":
                await socket.send("3")

    async def sit(match: str, seat: int) -> ClientConnection:
        url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        socket = await connect(url, proxy=None, ping_interval=None)
        await socket.send("40/count,")
        await hear(socket, "40/count")
        await socket.send("42/count," + json.dumps(["sync", match, str(seat), None, 2]))
        await hear(socket, '42/count,["sync"')
        return socket

    async def play(match: str, sockets: list[ClientConnection], length: int) -> None:
        for number in range(length):
            seat = str(number % 2)
            action = {"type": "MAKE_MOVE", "payload": {"type": "add", "args": [], "playerID": seat}}
            await sockets[number % 2].send(
                "42/count," + json.dumps(["update", action, number, match, seat])
            )
            for socket in sockets:
                await hear(socket, '42/count,["update"')

    matches = [f"{name}-{number}" for number in range(len(lengths))]
    seated = [[await sit(match, seat) for seat in (0, 1)] for match in matches]
    began = server.cpu()
    await asyncio.gather(*map(play, matches, seated, lengths))
    spent = server.cpu() - began
    await asyncio.gather(*(socket.close() for sockets in seated for socket in sockets))
    return sum(lengths) / spent


def measure(folder: Path) -> bool:
    """The two take turns. The first turn of each warms it up, and is not counted."""
    install = [shutil.which("npm"), "install", "--silent", "--no-audit", "--prefix", folder, PEER]
    subprocess.run(install, check=True)
    shutil.copy(Path(__file__).with_name("peer.cjs"), folder)
    os.environ["NODE_ENV"] = "production"
    scripts = [rig.script("codinca", 2, seed) for seed in range(TABLES)]
    database, lengths = folder / "throughput.db", [len(each.moves) for each in scripts]
    batches = [[rig.plant(database, scripts) for _ in range(2)] for _ in range(TURNS + 1)]
    with (
        rig.serving(rig.cobblekey_on(database)) as ours,
        rig.serving(["node", "peer.cjs"], folder) as theirs,
    ):
        rates = [
            (
                asyncio.run(_ours(ours, one)),
                asyncio.run(_theirs(theirs, str(turn), lengths)),
                asyncio.run(_ours(ours, other, by_request=True)),
            )
            for turn, (one, other) in enumerate(batches)
        ]
    mine, peer, posted = (statistics.median(side) for side in zip(*rates[1:], strict=True))
    print(f"Moves a CPU second: {mine:.0f}, against {peer:.0f} for {PEER}: {mine / peer:.2f} x")
    print(f"  sent as HTTP requests instead: {posted:.0f}, {posted / peer:.2f} x")
    return mine >= peer
