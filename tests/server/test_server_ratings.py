"""Ratings of a designer's rules: who may leave one, who may read it, and how it travels."""

import json
from pathlib import Path

import pytest
from server_harness import bearer, refusal, until

from zoocafe.formats.envelope import Envelope, seal
from zoocafe.formats.record_notes import MAX_NOTE
from zoocafe.tables.seating.tokens import new_token

RULES = {"free_capacity": 3}


class Designer:
    def __init__(self, site):
        self.site, self.headers = site, bearer(new_token())
        self.inbox = self.ask("GET", "ratings/inbox").json()["inbox"]

    def ask(self, method, path, body=None):
        return self.site.http.request(method, f"api/{path}", json=body, headers=self.headers)

    def ratings(self):
        return self.ask("GET", "ratings").json()["ratings"]

    def said(self):
        return sorted((each["name"], each["stars"], each["note"]) for each in self.ratings())

    def table(self, seats=("open", "open", "novice")):
        return self.site.table("cafe", seats, options=RULES, inbox=self.inbox)


def rate(table, seat, stars, note=""):
    return table.ask("PUT", "/rating", table.tokens.get(seat), {"stars": stars, "note": note})


def opened(site, code):
    return site.http.post("api/links/open", json={"code": code}).json()


@pytest.fixture(scope="module")
def finished(site):
    table = site.table("cafe", ("open", "open", "open", "open"), options=RULES)
    table.play_to_the_end()
    return table


def test_each_player_rates_once_and_only_the_designer_reads_it(site):
    designer = Designer(site)
    table = designer.table()
    assert refusal(rate(table, 0, 3)) == (409, "not_over")
    table.play_to_the_end()
    rate(table, 0, 1, "first thoughts")
    rate(table, 0, 4, " <b>楽しい</b>\r\nでも\x1b長い ")
    rate(table, 1, 2)
    assert designer.said() == [("P0", 4, "<b>楽しい</b>\nでも?長い"), ("P1", 2, "")]

    kept, record = designer.ratings()[0], table.do("GET", "/record")
    assert (kept["players"], kept["options"]["free_capacity"]) == (3, 3)
    assert opened(site, kept["code"])["record"]["result"] == record["result"]
    assert "楽しい" not in json.dumps([record, table.look(1)], ensure_ascii=False)
    assert refusal(rate(table, None, 5)) == (401, "needs.token")
    assert refusal(site.http.get("api/ratings")) == (401, "needs.token")
    for token in (designer.inbox, table.tokens[0]):
        site.http.delete(f"api/ratings/{kept['id']}", headers=bearer(token))
        assert site.http.get("api/ratings", headers=bearer(token)).json() == {"ratings": []}
    assert len(designer.ratings()) == 2

    # The same rating, sent back as a link as well, is still one.
    designer.ask("POST", "ratings", record | {"ratings": [{"seat": 1, "stars": 5}]})
    assert [stars for _, stars, _ in designer.said()] == [4, 5]
    designer.ask("DELETE", f"ratings/{kept['id']}")
    assert len(designer.ratings()) == 1
    rematch = table.do("POST", "/rematch", table.tokens[0])["table"]
    assert site.http.get(f"api/tables/{rematch}").json()["settings"]["inbox"] == designer.inbox


@pytest.mark.parametrize(
    ("stars", "note", "expected"),
    [
        (3, "", (403, "rating.unasked")),
        (0, "", (422, "body.value")),
        (6, "", (422, "body.value")),
        (3, "あ" * (MAX_NOTE + 1), (422, "rating.long")),
    ],
)
def test_a_bad_rating_is_refused_with_the_cause(finished, stars, note, expected):
    assert refusal(rate(finished, 0, stars, note)) == expected


def test_a_link_brings_a_whole_tables_longest_notes_and_drops_unsound_ratings(site, finished):
    def note(seat):
        return "".join(chr(0x4E00 + (seat * 977 + n * n * 31) % 3000) for n in range(MAX_NOTE))

    sound = [{"seat": seat, "stars": seat + 1, "note": note(seat)} for seat in range(4)]
    unsound = [{"seat": 4, "stars": 1}, {"seat": 0, "stars": 9}, "good", {"seat": "1", "stars": 1}]
    record = finished.do("GET", "/record")
    made = site.http.post("api/links/game", json=record | {"ratings": sound + unsound})
    carried, designer = opened(site, made.json()["code"]), Designer(site)
    assert carried["ratings"] == [each | {"name": f"P{each['seat']}"} for each in sound]
    assert designer.ratings() == []

    assert refusal(designer.ask("POST", "ratings", record)) == (422, "rating.none")
    for _ in range(2):
        designer.ask("POST", "ratings", carried["record"])
    assert designer.said() == [(f"P{seat}", seat + 1, note(seat)) for seat in range(4)]
    assert "ratings" not in opened(site, designer.ratings()[0]["code"])


def test_a_link_to_rules_names_its_makers_inbox(site):
    designer = Designer(site)
    made = designer.ask("POST", "links/rules", {"game": "zoo", "inbox": designer.inbox})
    assert opened(site, made.json()["code"])["inbox"] == designer.inbox
    odd = seal(Envelope({"kind": "rules", "game": "zoo", "options": {}, "inbox": "<b>"}))
    assert "inbox" not in opened(site, odd)


def test_ratings_outlast_a_restart_and_go_when_tables_would(new_site, finished):
    site, record = new_site(keep_days=30), finished.do("GET", "/record")
    designer = Designer(site)
    ratings = [{"seat": seat, "stars": 3} for seat in range(3)]
    designer.ask("POST", "ratings", record | {"ratings": ratings})
    site.sql("UPDATE ratings SET day = day - 31 WHERE id LIKE '%-0'")
    site.sql("UPDATE ratings SET rating = 'damaged' WHERE id LIKE '%-1'")
    site.restart()
    until(lambda: len(site.sql("SELECT id FROM ratings")) == 2)
    assert designer.said() == [("P2", 3, "")]


def test_released_links_keep_their_inbox_and_their_ratings(site):
    sample = json.loads((Path(__file__).parents[1] / "released/2/ratings.json").read_text("utf-8"))
    assert opened(site, sample["rules_link"])["inbox"] == sample["inbox"]
    assert opened(site, sample["game_link"])["ratings"] == sample["carried"]
