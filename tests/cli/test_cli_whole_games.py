"""Every command's JSON, and every message, on whole ordinary games of both kinds."""

import json
from functools import partial

import pytest
from inside import TABLES
from shell import run

import zoocafe
from zoocafe.coach.review import review
from zoocafe.engine.events import story_line
from zoocafe.text.messages import LANGUAGES, Message, Speaker, words_of

every_table = pytest.mark.parametrize(("name", "players"), TABLES)


def strict(text):
    """Python's reader takes NaN and Infinity, which are not JSON."""
    return json.loads(text, parse_constant=pytest.fail)


def messages_in(data):
    if isinstance(data, dict) and {"key", "values"} <= data.keys():
        yield revived(data)
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from messages_in(part)


def revived(value):
    if isinstance(value, dict) and "key" in value:
        values = {name: revived(inner) for name, inner in value["values"].items()}
        return Message(value["key"], values, value.get("game", ""))
    return [revived(part) for part in value] if isinstance(value, list) else value


def check_sayable(messages, name, seat):
    messages = list(messages)
    assert messages
    for language in LANGUAGES:
        for said in messages:
            text = Speaker(language, you=seat).say(said, name)
            assert text, said
            assert not any(slip in text for slip in ("{", "None", "['", "Message(")), text


@every_table
def test_arena_replay_and_review_print_json(name, players, tmp_path, monkeypatch):
    monkeypatch.setattr("zoocafe.cli.commands.review.review_of", partial(review, playouts=50))
    path = tmp_path / "games.jsonl"

    def printed(*arguments):
        ran = run(*arguments, "--json")
        assert ran.code == 0, ran.err
        return [strict(line) for line in ran.out.splitlines()]

    flags = ("--players", players, "--games", 2, "--seed", 1, "--records", path)
    assert printed("arena", name, "--bots", "novice", *flags)[0]["games"] == 2
    results = [strict(line)["result"] for line in path.read_text("utf-8").splitlines()]
    assert printed("replay", path) == [{"finished": True} | result for result in results]
    for language in LANGUAGES:
        seat = LANGUAGES.index(language)
        reviews = printed("review", path, "--seat", seat, "--lang", language)
        assert [review["outcome"] > 0 for review in reviews] == [
            seat in result["winners"] for result in results
        ]
        check_sayable(messages_in(reviews), name, seat)


@every_table
def test_each_message_of_a_game_is_plain_data_that_can_be_said(name, players):
    game, bot = zoocafe.new(name, players, 1), zoocafe.bot("novice", 1)
    commentary, read = game.definition.tool("commentary"), game.definition.notation.read
    while game.to_move:
        seat = game.to_move[0]
        view = game.view(seat)
        shown = [game.view(eyes).to_dict(view.event_count) for eyes in (seat, None)]
        for move in view.legal_moves()[:20]:
            reasons = commentary.reasons(view.table, view.me, read(move).move)
            shown += [reason.to_dict() for reason in reasons]
        check_sayable(messages_in(strict(json.dumps(shown))), name, seat)
        game.play(seat, bot.choose(view))
    for seat in (*range(players), None):
        end = strict(json.dumps(game.view(seat).to_dict()))
        story = (story_line(event, name, words_of("en", name)) for event in end["events"])
        check_sayable([*messages_in(end), *filter(None, story)], name, seat)
