"""Rules files, print-outs and the score pad over HTTP."""

import json

import pytest
from server_harness import refusal

from zoocafe.text.messages import LANGUAGES

ODD_CAT = {"cat": {"effect": "add", "target": "odd", "points": -4}}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("cafe", {}),
        ("cafe", {"skills": "none"}),
        ("cafe", {"capacity": 3, "opening_counts_for": "suit", "skills": ODD_CAT}),
        ("zoo", {"lock": False, "tiebreak": "extra-round"}),
    ],
)
def test_a_saved_rules_file_opens_as_the_same_rules(site, game, options):
    saved = site.http.get(f"api/rules/{game}", params={"options": json.dumps(options)})
    played = site.table(game, joining=0, options=options).look()["settings"]["options"]
    for content in (saved.content, saved.text.replace("\n", "\r\n").encode("utf-16")):
        opened = site.http.post("api/rules/cafe", content=content)
        assert opened.json() == {"game": game, "options": played}


def test_a_saved_rules_file_explains_itself_in_the_language_asked_for(site):
    assert "remove（取り除く）" in site.http.get("api/rules/cafe?lang=ja").text


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"capacity = 3", 'game = "cafe"'),
        (b"game = cafe\ncapacity = = 3", "line 2"),
        (b"game = cafe\ncapacty = 3", "did you mean “capacity”"),
        (b"game = cafe\n" + b"# Notes\n" * 9_000, "64,000"),
    ],
    ids=["no game", "not TOML", "a slip", "too long"],
)
def test_a_bad_rules_file_is_refused_with_its_cause(site, content, said):
    answer = site.http.post("api/rules/cafe", content=content)
    assert answer.status_code == 422
    assert said in answer.json()["reason"]


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("print/zoo", "gamemarket.jp"),
        ("print/cafe?paper=a3", "a3"),
        ("print/cafe?lang=fr", "lang"),
        ("print/cafe?backs=perhaps", "backs"),
        ("print/cafe?options={", "options"),
        ("print/cafe?options=", "options"),
        ("rules/cafe?options=[1]", "options"),
        ('rules/cafe?options={"capacity":9}', "capacity"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(site, path, said):
    answer = site.http.get(f"api/{path}")
    assert answer.status_code == 422
    assert said in answer.json()["reason"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_workshop_pays_for_its_words(site, language):
    def keys(path):
        words = site.http.get(f"api/words/{path}").json()
        return {*words["common"], *words["games"]["cafe"]}

    assert not [key for key in keys(language) if key.startswith(("workshop.", "print."))]
    assert keys(f"{language}/workshop") >= {"workshop.title", "workshop.skill.effect"}
    assert refusal(site.http.get(f"api/words/{language}/kitchen")) == (404, "no_route")


@pytest.mark.parametrize(
    ("game", "sent", "refused"),
    [
        ("cafe", {"players": 3}, (404, "no_scorepad")),
        ("zoo", {"players": 5}, (422, "bad.players")),
        ("zoo", {"players": 3, "first": 3}, (422, "bad.seat")),
        ("zoo", {"players": 3, "rounds": [{"ex": {"bear": -1}, "zoos": []}]}, (422, "body.value")),
        ("zoo", {"players": 3, "rounds": [{"ex": {}, "zoos": []}]}, (422, "scorepad.bad.round")),
    ],
)
def test_the_score_pad_refuses_what_it_cannot_score(site, game, sent, refused):
    assert refusal(site.http.post(f"api/scorepad/{game}", json=sent)) == refused
