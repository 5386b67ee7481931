"""What the server's benchmarks share: its process, a light HTTP client, and stored games."""

import asyncio
import contextlib
import itertools
import random
import sqlite3
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple, Self

import orjson

import zoocafe
from zoocafe.server.storage.database import DATABASE, Storage
from zoocafe.server.workers.threads import exercise
from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import STAND_IN
from zoocafe.tables.seating.tokens import hashed, new_id, new_token
from zoocafe.tables.wire.requests import NewTable

GAMES = ("zoo", "cafe")
SEATS = 4


class Client:
    """One kept-alive connection. httpx would cost more than the server that it is measuring."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: Any = None, token: str = "") -> tuple[int, Any]:
        """GET, or POST if there is a body. A lost connection raises `ConnectionError`."""
        data = b"" if body is None else orjson.dumps(body)
        lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", "Host: localhost"]
        lines += [f"Content-Length: {len(data)}"] + [f"Authorization: Bearer {token}"] * bool(token)
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        try:
            writer.write("\r\n".join([*lines, "", ""]).encode() + data)
            head = await reader.readuntil(b"\r\n\r\n")
            length = int(head.partition(b"content-length:")[2].split()[0])
            return int(head.split()[1]), orjson.loads(await reader.readexactly(length))
        except (OSError, EOFError, RuntimeError) as error:
            self.close()
            raise ConnectionError from error

    async def get(self, path: str, body: Any = None, token: str = "") -> Any:
        """As `ask`, for a request that must succeed."""
        status, answer = await self.ask(path, body, token)
        if status != 200:
            raise AssertionError(f"{path}: {status} {answer}")
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


class ServerProcess:
    """`zoocafe serve` with its default limits, on one port however often it is started."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.port = 0

    async def start(self) -> None:
        command = [sys.executable, "-m", "zoocafe", "--lang", "en", "serve", "--no-browser"]
        command += ["--port", str(self.port), "--data", str(self._folder)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE)
        if not (greeting := await asyncio.to_thread(self.process.stdout.readline)):
            raise RuntimeError("the server did not start")
        self.port = int(greeting.rpartition(b":")[2].strip(b"/\r\n"))

    async def until_ready(self) -> None:
        with contextlib.closing(Client(self.port)) as client:
            while (await client.ask("/healthz"))[0] != 200:
                await asyncio.sleep(0.02)

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    async def __aenter__(self) -> Self:
        await self.start()
        await self.until_ready()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.kill()


class Stocked(NamedTuple):
    table: str
    tokens: list[str]


def stock(folder: Path, count: int, finished: bool) -> list[Stocked]:
    """Store tables of four people, half of each game: finished, or at a random move."""
    Storage(folder).close()
    chance = random.Random(count)
    records = [_random_record(GAMES[seed % 2], seed) for seed in range(min(count, 1_000))]
    stocked = []
    with contextlib.closing(sqlite3.connect(folder / DATABASE)) as database, database:
        for index, table in enumerate(sorted(new_id() for _ in range(count))):
            record, tokens = records[index % len(records)], [new_token() for _ in range(SEATS)]
            asked = NewTable(game=record["game"], seats=["open"] * SEATS)
            seating = Seating.requested(asked, hashed(new_token()), 0)
            for seat, token in enumerate(tokens):
                seating.join(None, f"Player {seat}", seat, hashed(token))
            deal = orjson.dumps(record | {"moves": [], "result": None}).decode()
            row = (table, seating.model_dump_json(), deal)
            database.execute("INSERT INTO tables (id, seating, deal) VALUES (?, ?, ?)", row)
            moves = record["moves"][: None if finished else chance.randrange(len(record["moves"]))]
            insert = (
                "INSERT INTO moves (table_id, number, move) SELECT ?, key, value FROM json_each(?)"
            )
            database.execute(insert, (table, orjson.dumps(moves).decode()))
            stocked.append(Stocked(table, tokens))
    return stocked


def _random_record(name: str, seed: int) -> dict[str, Any]:
    game, chance = zoocafe.new(name, SEATS, seed), random.Random(seed)
    while game.to_move:
        game.play(game.to_move[0], chance.choice(game.legal_moves(game.to_move[0])))
    return game.to_record()


def run(main: Any) -> Any:
    # A server is ready before its networks are compiled, and would be measured compiling them.
    for game, bot in itertools.product(GAMES, (STAND_IN, "learned")):
        exercise(game, bot)
    if sys.platform == "win32":
        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)
