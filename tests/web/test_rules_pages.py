"""A table's rules page is written from that table's options."""

import json
import re

import pytest
from people import GAMES, button
from playwright.sync_api import expect
from screens import sit_down, wait_for

import zoocafe

# What the page says for each value of each option, in English and in Japanese, and for no other.
SAYS = {
    "zoo": {
        "rounds": lambda n: (
            ("has just 1 round", "1ラウンドだけ")
            if n == 1
            else (f"has {n} rounds", f"全{n}ラウンド")
        ),
        "tiebreak": {
            "share": ("tie for it share the win", "の勝ち。同点なら勝利を分け合います"),
            "extra-round": ("everyone plays one extra round", "延長ラウンドを1回"),
        }.get,
        "discards": lambda n: (f"choosing {n} card", f"手札から{n}枚を"),
        "enclosures": lambda n: (f"until {n} remain", f"{n}つになるまで"),
        "lock": {
            True: ("putting a hand card face down", "自分の列に伏せて"),
            False: ("without locks", "ロックを使いません"),
        }.get,
    },
    "cafe": {
        "capacity": lambda n: (f"room for {n} residents", f"定員{n}匹"),
        "end_hand": lambda n: (f"someone with {n} card", f"手札が{n}枚になった"),
        "opening_counts_for": {
            "held": ("In the café that you hold, add", "自分が持ち主の茶房では"),
            "suit": ("in the café of its own suit", "持ち主が誰であっても"),
        }.get,
        "skills": {
            "none": ("plays without any", "スキルは使いません"),
            "starter": ("Remove the lowest resident", "最小の1匹を取り除く"),
            "tuned": ("+3 for each odd number", "奇数の動物1匹につき+3点"),
        }.get,
        "opening": {
            "sealed": ("all are turned up together", "選び、一斉に公開します"),
            "in-turn": ("each plays an opening card face up", "最初の1枚を表向きで"),
        }.get,
        "bidding": {
            "sealed": ("bids are sealed", "入札は伏せて出し"),
            "in-turn": ("face up, clockwise", "時計回りに、表向きで"),
        }.get,
        "bid_cards": {
            "any": ("as many cards as they like", "手札から好きな枚数"),
            "one": ("bids one card, or none", "手札から1枚まで"),
            "one-suit": ("as many cards of one suit", "同じスートのカードを好きな枚数"),
            "none": ("Everyone owns the café that they hold", "全員が自分の茶房を経営し"),
        }.get,
        "residents": {
            "face-down": ("given, face down", "自分の茶房に裏向きで"),
            "face-up": ("given, face up", "自分の茶房に表向きで"),
        }.get,
        "accept_bonus": lambda n: (f"also adds {n} point", f"さらに2人の茶房に{n}点"),
        "refuse_bonus": lambda n: (f"refuses scores {n} point", f"拒否した人は{n}点"),
        "quarrel_points": lambda n: (f"a café loses {n} point", f"1組につき{n}点"),
        "free_capacity": lambda n: {
            "unlimited": ("room for any number", "何匹でも入れます"),
            0: ("takes nobody in", "休業中で"),
        }.get(n, (f"takes only {n}.", f"入れるのは{n}匹まで")),
    },
}
UNUSUAL = {
    "zoo": ({"enclosures": 4}, "Your zoo has 4 enclosures"),
    "cafe": ({"capacity": 6}, "room for 6 residents"),
}


def values_of(name, schema):
    if "anyOf" in schema:
        return [value for part in schema["anyOf"] for value in values_of(name, part)]
    if schema.get("type") == "boolean":
        return [True, False]
    if schema.get("type") == "integer":
        return list(range(schema["minimum"] + name.endswith("_bonus"), schema["maximum"] + 1))
    if "named" in schema:
        return ["none", "starter", "tuned"]
    return schema.get("enum") or [schema["const"]]


def open_rules(page, game, **options):
    """Open the sheet as a table with these options does."""
    page.locator("[data-game]").first.wait_for()
    page.evaluate(
        """async ([game, options]) => {
          document.querySelector("dialog")?.remove();
          await (await import("./app/rules.js")).openRules(game, options);
        }""",
        [game, zoocafe.new(game, options=options).to_record()["options"]],
    )
    return page.locator("dialog .rules")


@pytest.fixture
def home(new_page, server):
    page = new_page()
    page.goto(server.url)
    return page


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", GAMES)
def test_the_page_says_each_value_of_every_option(new_page, server, game, language):
    schemas = server.api.get("games").json()["games"][game]["options"]["properties"]
    always = {"quarrels": [["cat", "dog"]]} if schemas.pop("quarrels", None) else {}
    assert schemas.keys() == SAYS[game].keys(), "the rules page must speak of every option"
    page = new_page(language=language)
    page.goto(server.url)
    for name, schema in schemas.items():
        values = values_of(name, schema)
        phrases = {value: SAYS[game][name](value)[language == "ja"] for value in values}
        for value in phrases:
            text = open_rules(page, game, **always, **{name: value}).text_content()
            assert [each for each, phrase in phrases.items() if phrase in text] == [value], name
            assert not re.search(r"undefined|null|false|[{}]", text)


@pytest.mark.parametrize("enclosures", [2, 3, 4])
def test_every_pictured_zoo_is_full_at_the_tables_size(home, enclosures):
    rules = open_rules(home, "zoo", enclosures=enclosures)
    zoos = rules.locator(".zoo-pens").all()
    assert [zoo.locator(".zoo-pen[data-suit]").count() for zoo in zoos] == [enclosures] * 5
    assert rules.locator(".zoo-pen.empty, .over-full").count() == 0
    sizes = re.findall(r"(\d) (?:kinds|enclosures|columns)", rules.text_content())
    assert sizes == [str(enclosures)] * 3
    points = [int(text) for text in rules.locator(".zoo-term b").all_text_contents()]
    assert len(points) == enclosures
    expect(rules.locator("[data-rule=score]")).to_contain_text(f"= {sum(points)} points")


def test_the_pictured_discards_set_the_trump_that_the_page_says(home):
    for discards in range(1, 5):
        figure = open_rules(home, "zoo", discards=discards).locator("[data-rule=discard] figure")
        counts = [row.locator(".card").count() for row in figure.locator(".zoo-ex-species").all()]
        assert sum(counts) == 4 * discards
        expect(figure.locator(".zoo-trump b")).to_have_text(str(max(counts)))
        expect(figure).to_contain_text(f"the {max(counts)} of every species is trump")


def test_the_pictured_cafe_has_the_tables_room(home):
    for capacity in range(2, 7):
        places = open_rules(home, "cafe", capacity=capacity).locator(".cafe-residents > *")
        expect(places).to_have_count(capacity)


@pytest.mark.parametrize(
    ("game", "options", "rulings", "absent"),
    [
        ("zoo", {"tiebreak": "extra-round"}, range(1, 10), "Players who tie"),
        ("zoo", {"rounds": 1, "lock": False}, [1], "locked|face.down|lowest total|extra round"),
        ("cafe", {"skills": "none"}, [1, 2, 3, 4, 5, 6, 8, 9, 12], "assistant|flip|your skills"),
        (
            "cafe",
            {"skills": {"dog": {"effect": "remove", "target": "odd"}}},
            range(1, 13),
            "flip|lowest|Points once added",
        ),
    ],
)
def test_rules_that_the_table_leaves_out_are_not_told(home, game, options, rulings, absent):
    rules = open_rules(home, game, **options)
    numbers = [f"{game[0].upper()}{number}" for number in rulings]
    expect(rules.locator(".rules-rulings .chip")).to_have_text(numbers)
    assert re.findall(absent, rules.text_content(), re.IGNORECASE) == []


def test_variants_are_marked_and_bring_their_rulings(home):
    rival = {"effect": "remove", "target": "highest", "cafe": "rival"}
    options = {"refuse_bonus": 2, "quarrels": [["cat", "dog"]], "skills": {"dog": rival}}
    rules = open_rules(home, "cafe", **options)
    marked = rules.locator("p:has(> .chip)")
    expect(marked).to_contain_text(["Whoever refuses scores 2", "a café loses 3"])
    numbers = rules.locator(".rules-rulings .chip").all_text_contents()
    assert numbers[-6:] == ["C10", "C12", "V2", "V4", "V5", "V6"]
    text = open_rules(home, "cafe", bid_cards="none", residents="face-up").text_content()
    assert re.findall("bidding|can bid|you bid|didn’t bid|face.down", text, re.IGNORECASE) == []


def test_the_page_names_the_options_that_differ_from_the_usual_game(home):
    note = home.locator(".rules-options")
    open_rules(home, "cafe", skills="tuned")
    expect(note).to_contain_text("the standard rules")
    open_rules(home, "cafe", skills="starter", capacity=3)
    expect(note).to_contain_text("changes to “Room in a café”, “Skills”.")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_lobby_a_table_and_a_replay_each_open_their_own_rules(new_page, server, tmp_path, game):
    options, said = UNUSUAL[game]
    page = new_page()

    def read_the_rules():
        button(page, "Rules").click()
        expect(page.locator("dialog .rules")).to_contain_text(said)
        button(page.locator("dialog"), "Close").click()

    sit_down(page, server, game, ["open", "novice", "novice"], options=options, lobby=True)
    read_the_rules()
    sit_down(page, server, game, ["open", "novice", "novice"], options=options)
    wait_for(page, "deciding")
    read_the_rules()

    record = tmp_path / "game.json"
    record.write_text(json.dumps(zoocafe.new(game, options=options).to_record()))
    page.goto(server.url)
    with page.expect_file_chooser() as chooser:
        button(page, "Open a record").click()
    chooser.value.set_files(record)
    wait_for(page, "waiting")
    read_the_rules()
