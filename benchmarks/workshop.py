"""Whether a lab run in the workshop holds up a table.

    python run.py bench workshop

One person plays the Café against three `search` bots without pausing: first on an idle server, and
then while a lab run wants every core. A turn runs from sending a move until the next is due.
"""

import asyncio
import contextlib
import statistics
import tempfile
import time
from pathlib import Path

from support.serving import Client, ServerProcess, run

MOVES = 500
TABLE = {"game": "cafe", "seats": ["open", "search", "search", "search"]}
ENDLESS = {"game": "cafe", "players": 4, "games": 100_000}


async def play(client: Client, moves: int) -> tuple[list[float], list[float]]:
    """Milliseconds for each move to be acknowledged, and for each whole turn."""
    saved, turns = [], []
    while len(turns) < moves:
        table = f"/api/tables/{(await client.get('/api/tables', TABLE))['table']}"
        token = (await client.get(f"{table}/join", {"name": "Aki"}))["token"]
        seen = await next_turn(client, table, token)
        while not seen["result"]:
            began = time.perf_counter()
            move = {"move": seen["legal_moves"][0], "decision": seen["decision"]}
            await client.get(f"{table}/moves", move, token)
            saved.append(1000 * (time.perf_counter() - began))
            seen = await next_turn(client, table, token)
            turns.append(1000 * (time.perf_counter() - began))
    return saved, turns


async def next_turn(client: Client, table: str, token: str) -> dict:
    while not ((seen := await client.get(table, token=token))["decision"] or seen["result"]):
        await asyncio.sleep(0.002)
    return seen


def report(name: str, times: tuple[list[float], list[float]]) -> None:
    cuts = [statistics.quantiles(each, n=100) for each in times]
    print(f"{name:<14}" + "".join(f"{each[49]:>10.1f}{each[98]:>10.1f}" for each in cuts))


async def main(folder: Path) -> None:
    async with ServerProcess(folder) as server:
        with contextlib.closing(Client(server.port)) as client:
            await play(client, MOVES // 10)
            print(f"{'ms':<14}{'move p50':>10}{'p99':>10}{'turn p50':>10}{'p99':>10}")
            report("idle", await play(client, MOVES))
            lab = f"/api/lab/{(await client.get('/api/lab', ENDLESS))['run']}"
            while (await client.get(lab)).get("done") == 0:
                await asyncio.sleep(0.5)
            report("lab running", await play(client, MOVES))
            if (status := (await client.get(lab))["status"]) != "running":
                raise SystemExit(f"The lab run was {status} too soon, so this shows nothing.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(main(Path(scratch)))
