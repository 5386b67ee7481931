"""A hall with no server around it: its store is a dict, and its time moves only when told."""

import asyncio
import contextlib
import json

import zoocafe
from zoocafe.api import routes
from zoocafe.api.routing import Call
from zoocafe.api.services import Services
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller, Limits
from zoocafe.tables.ports import Stored, TableRow
from zoocafe.tables.seating.tokens import hashed
from zoocafe.tables.wire.requests import Hello
from zoocafe.text.messages import Problem

PATIENCE = 30
ME = Caller("127.0.0.1", local=True)
ROUTES = {(r.method, r.path.removeprefix("tables/{table}")): r for r in routes.ROUTES}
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

    async def write(self, *rows):
        await asyncio.sleep(0)
        for row in rows:
            old = self.tables.get(row.table, Stored("", None, []))
            if isinstance(row, TableRow):
                self.tables[row.table] = old._replace(
                    seating=row.seating, deal=row.deal or old.deal
                )
            else:
                assert row.number == len(old.moves)
                old.moves.append(row)


class InstantBots:
    reviews_at_once = 1

    def is_ready(self, game):
        return True

    async def wait_for(self, game, network=False):
        pass

    async def choose(self, name, view, seed):
        return zoocafe.bot("novice", 1).choose(view)

    async def run(self, chore, work, *args):
        return work(*args)


class Venue:
    def __init__(self, **limits):
        self.loop, self.store = StillLoop(), DictStore()
        self._limits = Limits(away_seconds=PATIENCE, backlog_bytes=10**9, **limits)
        self._open()

    def _open(self):
        self.hall = Hall(self.store, InstantBots(), self._limits)
        self.services = Services(self.hall, lab=None)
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
        call = Call(self.services, caller, token and hashed(token))
        texts = {"table": table} | {key: str(value) for key, value in texts.items()}

        async def read(limit):
            return json.dumps(body or {}).encode()

        return ROUTES[method, path].answer(call, texts, read)

    def do(self, *args, **texts):
        return json.loads(self.run(self.request(*args, **texts)).content)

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

        return json.loads(self.run(document()))

    def connect(self, table, token, host_token=None):
        """Open a page. Gives its watcher, and the function that closes it."""

        async def enter():
            hello, visit = Hello(token=token, host_token=host_token), contextlib.AsyncExitStack()
            watcher = await visit.enter_async_context(self.hall.watching(table, ME, hello))
            self._running.push_async_exit(visit)
            return watcher, lambda: self.run(visit.aclose())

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
