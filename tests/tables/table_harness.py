"""A hall with no server around it: its store is a dict, and its time moves only when told."""

import asyncio
import contextlib
import json

import orjson

import zoocafe
from zoocafe.api.routing import Call
from zoocafe.api.tables import routes
from zoocafe.server.storage import database
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller, Limits
from zoocafe.tables.presence import Watcher
from zoocafe.tables.seating.tokens import hashed
from zoocafe.text.messages import Problem

PATIENCE = 30
ME = Caller("127.0.0.1", local=True)
ROUTES = {(route.method, route.path.removeprefix("tables/{table}")): route for route in routes}
SHORT_GAME = {"game": "cafe", "options": {"end_hand": 4}}


class StillLoop(asyncio.SelectorEventLoop):
    seconds = 0.0

    def time(self):
        return self.seconds


class DictStore:
    def __init__(self):
        self.tables = {}

    async def read(self, table):
        return self.tables.get(table)

    async def write(self, *changes):
        await asyncio.sleep(0)
        for change in changes:
            table, *row = change.row
            old = self.tables.get(table, database.Stored("", None, {}, {}))
            if change == database.put_table(table, *row[:2]):
                self.tables[table] = old._replace(seating=row[0], deal=row[1] or old.deal)
            else:
                number, move, cause = row
                assert number not in old.moves
                old.moves[number] = move
                old.causes.update({number: cause} if cause else {})

    async def unchanged_for(self, days):
        return []

    def close(self):
        pass


class InstantBots:
    def __init__(self):
        self.bots, self.unattended = self, asyncio.Lock()

    def is_ready(self, game):
        return True

    async def wait_for(self, game, network=False):
        pass

    async def choose(self, name, view, seed):
        return zoocafe.bot("novice", 1).choose(view)

    def start(self):
        pass

    def close(self):
        pass


class Venue:
    def __init__(self, **limits):
        self.loop, self.store = StillLoop(), DictStore()
        self._limits = Limits(away_seconds=PATIENCE, **limits)
        self._open()

    def _open(self):
        self.hall = Hall(self.store, self._limits)
        self.hall.engines = InstantBots()
        self._running = contextlib.AsyncExitStack()
        self.run(self._running.enter_async_context(self.hall.running()))

    def restart(self):
        self.run(self._running.aclose())
        self._open()

    def close(self):
        self.run(self._running.aclose())
        self.loop.close()

    def run(self, work):
        """Do something, and then let the tables do all that follows from it."""

        async def settled():
            try:
                return await work
            finally:
                await asyncio.sleep(0)
                while self.loop._ready:
                    await asyncio.sleep(0)

        return self.loop.run_until_complete(settled())

    def wait(self, seconds):
        self.loop.seconds += seconds
        self.run(asyncio.sleep(0))

    def request(self, method, path, table=None, token=None, body=None, caller=ME, **texts):
        call = Call(self.hall, caller, token and hashed(token))
        texts = {"table": table} | {key: str(value) for key, value in texts.items()}
        return ROUTES[method, path].answer(call, texts, json.dumps(body or {}).encode())

    def do(self, *args, **texts):
        return orjson.loads(orjson.dumps(self.run(self.request(*args, **texts))))

    def ask(self, *args, **texts):
        """The answer, or None if the request is refused."""
        with contextlib.suppress(Problem):
            return self.do(*args, **texts)

    def why_not(self, *args, **texts):
        try:
            self.do(*args, **texts)
        except Problem as problem:
            said = problem.message
            return (said.values["why"] if said.key == "server.token" else said).key[
                len("server.") :
            ]
        raise AssertionError("it was not refused")

    def peek(self, table, token=None):
        """A token's document, without its holder counting as here."""

        async def document():
            return (await self.hall.find(table, ME)).document(token and hashed(token), 0)

        return orjson.loads(orjson.dumps(self.run(document())))

    def connect(self, table, token, host_token=None):
        """Open a page. Gives its watcher, and the function that closes it."""

        async def enter():
            room = await self.hall.find(table, ME)
            watcher = Watcher(hashed(token), host_token and hashed(host_token), ME.address, 10**9)
            room.seating.role_of(watcher.key, watcher.host_key)
            room.watch(watcher)
            await room.welcome(watcher.key)

            async def leave():
                room.unwatch(watcher)

            return watcher, lambda: self.run(leave())

        return self.run(enter())

    def table(self, seats=("open",) * 3, joining=None, **settings):
        """A table's id, its host token, and the tokens of its seats. The first is the host's."""
        made = self.do("POST", "tables", body=SHORT_GAME | {"seats": list(seats)} | settings)
        table, host = made["table"], made["host_token"]
        tokens = [
            self.do("POST", "/join", table, None if n else host, {"name": f"P{n}"})["token"]
            for n in range(seats.count("open") if joining is None else joining)
        ]
        return table, host, tokens

    def move(self, table, token):
        """Make a move if the seat has one."""
        seen = self.do("GET", "", table, token)
        if seen["decision"]:
            move = {"move": seen["legal_moves"][0], "decision": seen["decision"]}
            self.do("POST", "/moves", table, token, move)
        return seen["decision"]

    def finish(self, table, tokens):
        while any([self.move(table, token) for token in tokens]):  # noqa: C419
            pass
        assert self.peek(table)["status"] == "over"
