"""The server under load, on loopback with real sockets. docs/benchmarks.md has the method.

python run.py bench load                 everything, in about seven minutes
python run.py bench load --tables 500    one run
"""

import argparse
import asyncio
import contextlib
import gc
import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import psutil
from support.serving import GAMES, SEATS, Client, ServerProcess, Stocked, run, stock
from websockets.asyncio.client import ClientConnection, connect

from zoocafe.server.storage.database import DATABASE

MOVE_EVERY = 2.0
TARGET_SECONDS = 0.1
TARGET_BYTES = 10**9
TABLES, BOT_TABLES, STORED = 500, 20, 100_000
RAMP = range(600, 1_501, 100)
OVERTIME = 5


class Table:
    """Four people with a socket each, who move at random and then ask for a rematch."""

    def __init__(self, port: int, stocked: Stocked) -> None:
        self._port, (self._id, self._tokens) = port, stocked
        self._client = Client(port)
        self._chance = random.Random(self._id)
        self._documents: list[dict[str, Any]] = []
        self._readers: list[asyncio.Task[None]] = []
        self._heard = asyncio.Event()
        self.delays: list[float] = []

    async def sit_down(self) -> None:
        self.leave()
        self._documents = []
        for seat, token in enumerate(self._tokens):
            url = f"ws://127.0.0.1:{self._port}/api/tables/{self._id}/socket"
            socket = await connect(url, proxy=None, ping_interval=None, open_timeout=None)
            await socket.send(orjson.dumps({"token": token}), text=True)
            self._documents.append(orjson.loads(await socket.recv()))
            self._readers.append(asyncio.create_task(self._read(seat, socket)))
        await self._until(lambda document: document["status"] == "playing")

    def leave(self) -> None:
        while self._readers:
            self._readers.pop().cancel()

    async def play(self, start: float, end: float) -> None:
        """A move's delay runs from when it was due, so a stall can't hide by delaying the next."""
        due = start + self._chance.random() * MOVE_EVERY
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(end + OVERTIME - time.perf_counter()):
                while due < end:
                    await asyncio.sleep(due - time.perf_counter())
                    await self._move()
                    self.delays.append(time.perf_counter() - due)
                    due += MOVE_EVERY
                    if self._documents[0]["result"]:
                        await self._rematch()
        while due < end:  # An overloaded server never got to these.
            self.delays.append(time.perf_counter() - due)
            due += MOVE_EVERY

    async def _rematch(self) -> None:
        asked = await self._client.get(f"/api/tables/{self._id}/rematch", {}, self._tokens[0])
        self._id = asked["table"]
        await self.sit_down()

    async def _move(self) -> None:
        mover = self._chance.choice([seen for seen in self._documents if seen["legal_moves"]])
        move = {"move": self._chance.choice(mover["legal_moves"]), "decision": mover["decision"]}
        await self._client.get(f"/api/tables/{self._id}/moves", move, self._tokens[mover["seat"]])
        await self._until(lambda document: document["version"] > mover["version"])

    async def _until(self, holds: Any) -> None:
        while not all(map(holds, self._documents)):
            self._heard.clear()
            await self._heard.wait()

    async def _read(self, seat: int, socket: ClientConnection) -> None:
        documents = self._documents
        async with socket:
            while True:
                documents[seat] = orjson.loads(await socket.recv(decode=False))
                self._heard.set()


async def keep_bots_playing(port: int, game: str, bot: str, moves: list[int]) -> None:
    with contextlib.closing(Client(port)) as client:
        while True:
            made = await client.get("/api/tables", {"game": game, "seats": [bot] * SEATS})
            seen = {"version": 1, "result": None}
            while not seen["result"]:
                await asyncio.sleep(0.25)
                before = seen["version"]
                seen = await client.get(f"/api/tables/{made['table']}?since=9999")
                moves.append(seen["version"] - before)


class Figures(NamedTuple):
    label: str
    delays: list[float]
    memory: int
    cpu_seconds: float
    seconds: float
    bot_moves: int

    @property
    def met(self) -> bool:
        prompt = sum(delay <= TARGET_SECONDS for delay in self.delays)
        return prompt >= 0.99 * len(self.delays) and self.memory < TARGET_BYTES

    def __str__(self) -> str:
        cuts = statistics.quantiles(self.delays, n=100)
        return (
            f"{self.label}: {len(self.delays):,} moves in {self.seconds:.0f} s; "
            f"median {cuts[49] * 1e3:.1f} ms, 99% within {cuts[98] * 1e3:.1f} ms, "
            f"worst {max(self.delays) * 1e3:.0f} ms; {self.memory / 1e6:.0f} MB; "
            f"{self.cpu_seconds / self.seconds:.0%} of a core, "
            + (
                f"{self.bot_moves:,} bot moves"
                if self.bot_moves
                else f"{self.cpu_seconds / len(self.delays) * 1e3:.2f} ms a move"
            )
            + ("; met" if self.met else "; NOT MET")
        )


async def measure(folder: Path, count: int, seconds: float, bot: str | None = None) -> Figures:
    stocked = stock(folder, count, finished=False)
    async with ServerProcess(folder) as server:
        process = psutil.Process(server.process.pid)
        tables = [Table(server.port, table) for table in stocked]
        for first in range(0, count, 50):
            await asyncio.gather(*(table.sit_down() for table in tables[first : first + 50]))
        gc.collect()
        gc.disable()  # This side's pauses would be charged to the server.
        bot_moves: list[int] = []
        bots = [
            asyncio.create_task(keep_bots_playing(server.port, GAMES[n % 2], bot, bot_moves))
            for n in range(BOT_TABLES if bot else 0)
        ]
        start, cpu, memory = time.perf_counter(), sum(process.cpu_times()[:2]), 0
        playing = asyncio.gather(*(table.play(start, start + seconds) for table in tables))
        while not playing.done():
            await asyncio.wait([playing], timeout=0.5)
            memory = max(memory, process.memory_info().rss)
        cpu, seconds = sum(process.cpu_times()[:2]) - cpu, time.perf_counter() - start
        playing.result()
        for task in bots:
            if not task.cancel():
                task.result()
        for table in tables:
            table.leave()
        await asyncio.sleep(1)
        gc.enable()
    label = f"{count:,} tables" + (f" and {BOT_TABLES} of {bot}" if bot else "")
    delays = [delay for table in tables for delay in table.delays]
    return Figures(label, delays, memory, cpu, seconds, sum(bot_moves))


async def start_up(root: Path) -> None:
    """Starts with and without stored games take turns, so that both meet the same machine."""
    folders = {stored: root / f"stored-{stored}" for stored in (0, STORED)}
    old = {stored: stock(folder, stored, finished=True) for stored, folder in folders.items()}
    starts: dict[int, list[float]] = {stored: [] for stored in folders}
    looks = []
    for stored in list(folders) * 7:
        began = time.perf_counter()
        async with ServerProcess(folders[stored]) as server:
            starts[stored].append(time.perf_counter() - began)
            with contextlib.closing(Client(server.port)) as client:
                for table, _ in random.sample(old[stored], min(stored, 20)):
                    began = time.perf_counter()
                    await client.get(f"/api/tables/{table}")
                    looks.append(time.perf_counter() - began)
    for stored, times in starts.items():
        size = (folders[stored] / DATABASE).stat().st_size
        print(
            f"{stored:,} stored games ({size / 1e6:.0f} MB): ready in "
            f"{statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f})"
        )
    print(f"A stored game opens in {statistics.median(looks) * 1e3:.1f} ms", flush=True)


async def main(asked: argparse.Namespace, root: Path) -> bool:
    async def report(count: int, seconds: float, bot: str | None = None) -> bool:
        figures = await measure(Path(tempfile.mkdtemp(dir=root)), count, seconds, bot)
        print(figures, flush=True)
        return figures.met

    if asked.tables:
        return await report(asked.tables, asked.seconds, asked.bot)
    met = [await report(TABLES, asked.seconds, bot) for bot in (None, "search", "search:20000")]
    for count in RAMP:
        if not await report(count, asked.seconds / 2):
            break
    await start_up(root)
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, help="make one run, with so many tables of people")
    parser.add_argument("--bot", help=f"add {BOT_TABLES} tables of this bot to that run")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--under", type=Path, help="a folder on the disk to measure")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=arguments.under) as scratch:
        raise SystemExit(0 if run(main(arguments, Path(scratch))) else 1)
