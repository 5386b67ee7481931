"""A real server on a thread of the test's own process, and callers that talk to it."""

import json
import random
import re
import socket
import sqlite3
import threading
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from wire import check, check_response

from zoocafe.server.launch import Server
from zoocafe.server.storage.database import DATABASE
from zoocafe.tables.limits import Limits
from zoocafe.tables.wire.answers import Push

PATIENCE = 60
FIRST_COMPILE_SECONDS = 400
GAMES = ("zoo", "cafe")
REPOSITORY = Path(__file__).parents[2]


def documented(language):
    """The hosting page's code blocks in a language."""
    page = (REPOSITORY / "docs" / "hosting.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def until(look, seconds=PATIENCE):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def bearer(token):
    return {"authorization": f"Bearer {token}"} if token else {}


def refusal(response):
    """The status and the message's key, having checked that the refusal explains itself."""
    body = response.json()
    assert body["reason"]
    return response.status_code, body["message"]["key"].removeprefix("server.")


def hear(listener, wanted=lambda message: True):
    while True:
        check(Push, text := listener.recv(PATIENCE))
        if wanted(message := json.loads(text)):
            return message


def hear_refusal(listener):
    message = hear(listener, lambda message: message["type"] == "refused")
    return message["status"], message["message"]["key"].removeprefix("server.")


class Site:
    def __init__(self, folder, public_url=None, ready=True, allow_lab=False, **limits):
        self._allow_lab = allow_lab
        self.folder, self._public_url = folder, public_url
        # Long enough that nobody drifts away in the middle of a test on a slow machine.
        self._limits = Limits(**{"away_seconds": 3_600} | limits)
        self.port = 0
        self.start(ready)

    def start(self, ready=True):
        self.server = Server(
            self.folder,
            "127.0.0.1",
            self.port,
            self._limits,
            self._public_url,
            allow_lab=self._allow_lab,
        )
        self.url = self.server.url
        self.port = httpx.URL(self.url).port
        self.hall = self.server.hall
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
        self.http.event_hooks["response"].append(check_response)
        self._thread = threading.Thread(target=self.server.run, daemon=True)
        self._thread.start()
        until(lambda: self._answers() and (not ready or self._is_ready()), FIRST_COMPILE_SECONDS)

    def stop(self):
        self.http.close()
        self.server.stop()
        self._thread.join(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder / DATABASE)) as database, database:
            return database.execute(statement, values).fetchall()

    def table(self, game="zoo", seats=("open",) * 3, joining=None, **settings):
        """A new table, with its open seats taken unless told how many."""
        made = self.http.post("api/tables", json={"game": game, "seats": seats, **settings})
        assert made.status_code == 200, made.text
        table = Table(self, made.json()["table"], made.json()["host_token"])
        for _ in range(seats.count("open") if joining is None else joining):
            table.join()
        return table

    def raw_socket(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE)

    def _answers(self):
        try:
            return self.http.get("healthz")
        except httpx.TransportError:
            return None

    def _is_ready(self):
        return self.http.get("healthz").status_code == 200


@dataclass
class Table:
    site: Site
    id: str
    host: str
    tokens: dict = field(default_factory=dict)

    def ask(self, method, route="", token=None, body=None):
        path = f"api/tables/{self.id}{route}"
        return self.site.http.request(method, path, json=body, headers=bearer(token))

    def do(self, method, route="", token=None, body=None):
        response = self.ask(method, route, token, body)
        assert response.status_code == 200, response.text
        return response.json()

    def join(self, token=None, **body):
        joined = self.do("POST", "/join", token, {"name": f"P{len(self.tokens)}"} | body)
        self.tokens[joined["seat"]] = joined["token"]
        return joined["seat"]

    def look(self, seat=None):
        return self.do("GET", token=self.tokens.get(seat))

    def move(self, seat, move, decision):
        return self.ask("POST", "/moves", self.tokens[seat], {"move": move, "decision": decision})

    def play(self, seat, choose=min):
        """Wait for the seat's turn and make a move. Gives the move and its decision."""
        seen = until(lambda: (seen := self.look(seat))["decision"] and seen)
        move = choose(seen["legal_moves"])
        assert self.move(seat, move, seen["decision"]).status_code == 200
        return move, seen["decision"]

    def play_to_the_end(self, seed=0):
        choose = random.Random(seed).choice

        def step():
            seen = self.look()
            for seat in self.tokens.keys() & (seen["view"]["to_move"] if seen["view"] else ()):
                self.play(seat, choose)
            return seen["result"]

        return until(step)

    @contextmanager
    def socket(self, seat=None, hello=None, **options):
        url = f"ws://127.0.0.1:{self.site.port}/api/tables/{self.id}/socket"
        hello = json.dumps({"token": self.tokens.get(seat)}) if hello is None else hello
        options = {"proxy": None, "open_timeout": PATIENCE, "max_queue": None} | options
        with connect(url, **options) as listener:
            with suppress(ConnectionClosed):  # A full server refuses before it is greeted.
                listener.send(hello)
            yield listener

    def leave(self, seat):
        """Close the seat's browser."""
        with self.socket(seat) as listener:
            hear(listener)
        until(lambda: not self.look()["seats"][seat]["connected"])
