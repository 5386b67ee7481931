"""Kill the server again and again while tables play flat out, and account for every move.

python run.py bench faults --kills 100
"""

import argparse
import asyncio
import contextlib
import random
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track
from support.serving import GAMES, Client, ServerProcess, run

import zoocafe

LINE_UPS = (["open"] * 4, ["open", "search", "open", "novice"], ["open", "random", "open"])
STUCK_SECONDS = 120


class Trial:
    def __init__(self, server: ServerProcess, seed: int) -> None:
        self.counts: Counter[str] = Counter()
        self.stopping = False
        self._server = server
        self._chance = random.Random(seed)

    async def keep_playing(self, number: int) -> None:
        game, seats = GAMES[number % 2], LINE_UPS[number % 3]
        with contextlib.closing(Client(self._server.port)) as client:
            while not self.stopping:
                try:
                    made = await client.get("/api/tables", {"game": game, "seats": seats})
                    path = f"/api/tables/{made['table']}"
                    guests = [{"name": "Guest"}] * seats.count("open")
                    people = [await client.get(f"{path}/join", guest) for guest in guests]
                except ConnectionError:  # Nobody holds this table's tokens, so take another.
                    await asyncio.sleep(0.1)
                    continue
                told = await asyncio.gather(*(self._sit(path, who["token"]) for who in people))
                record = await self._insist(client, f"{path}/record")
                for who, (acknowledged, events) in zip(people, told, strict=True):
                    _account_for(record, who["seat"], acknowledged, events)
                self.counts["games finished"] += 1

    async def _sit(self, path: str, token: str) -> tuple[list[str], list[Any]]:
        """Play a seat to the end. Gives its acknowledged moves, and the events it was told."""
        acknowledged: list[str] = []
        events: list[Any] = []
        looks_since_news = 0
        with contextlib.closing(Client(self._server.port)) as client:
            while True:
                seen = await self._insist(client, f"{path}?since={len(events)}", None, token)
                news = seen["view"]["events"] if seen["view"] else []
                events += news
                looks_since_news = 0 if news else looks_since_news + 1
                _check(looks_since_news < STUCK_SECONDS / 0.05, f"{path} is stuck")
                if seen["result"]:
                    return acknowledged, events
                if not seen["legal_moves"]:
                    await asyncio.sleep(0.05)
                    continue
                _check(seen["decision"] == len(acknowledged) + 1, f"{path} lost or doubled a move")
                move = self._chance.choice(seen["legal_moves"])
                sent = {"move": move, "decision": seen["decision"]}
                await self._insist(client, f"{path}/moves", sent, token)
                acknowledged.append(move)
                self.counts["moves acknowledged"] += 1
                if self._chance.random() < 0.1:
                    await self._insist(client, f"{path}/moves", sent, token)
                    self.counts["moves sent again on purpose"] += 1

    async def _insist(self, client: Client, path: str, body: Any = None, token: str = "") -> Any:
        """Send a request until it is answered, as a client must that can't tell what arrived."""
        cut_off = False
        while True:
            try:
                answer = await client.get(path, body, token)
            except ConnectionError as error:
                cut_off |= not isinstance(error, ConnectionRefusedError)
                await asyncio.sleep(0.1)
            else:
                self.counts["moves cut off by a kill and sent again"] += cut_off and bool(body)
                return answer


def _account_for(record: dict[str, Any], seat: int, moves: list[str], events: list[Any]) -> None:
    game = zoocafe.load(record)
    recorded = [move for mover, move in game.moves() if mover == seat]
    _check(recorded == moves, f"seat {seat} was acknowledged {moves}; the record has {recorded}")
    _check(game.view(seat).events() == events, f"seat {seat} saw something that was later undone")


def _check(holds: bool, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


async def fault_run(folder: Path, kills: int, tables: int, seed: int) -> Counter[str]:
    """Raises if any move is lost or doubled, or any table fails to reach its end."""
    chance = random.Random(seed)
    async with ServerProcess(folder) as server, asyncio.TaskGroup() as group:
        trial = Trial(server, seed)
        for number in range(tables):
            group.create_task(trial.keep_playing(number))
        for _ in track(range(kills), "Kills", console=Console(stderr=True), transient=True):
            goal = trial.counts["moves acknowledged"] + chance.randint(1, 8 * tables)
            while trial.counts["moves acknowledged"] < goal:
                await asyncio.sleep(0.002)
            await asyncio.sleep(chance.random() * 0.02)
            server.kill()
            trial.counts["kills under load"] += 1
            await server.start()
            if chance.random() < 0.1:
                await asyncio.sleep(chance.random() * 0.5)
                server.kill()
                trial.counts["more kills while starting"] += 1
                await server.start()
        trial.stopping = True
    return trial.counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        counts = run(fault_run(Path(scratch), asked.kills, asked.tables, asked.seed))
    for what, count in sorted(counts.items()):
        print(f"{count:>8,} {what}")
    print("No acknowledged move was lost or doubled, and every game reached its end.")
