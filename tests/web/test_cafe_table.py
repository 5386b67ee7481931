"""The Animal Café's table, played as a person plays it. A `lesson` number fixes the deal."""

import json

import pytest
from cafe_driver import CARDS, CONFIRM, OPTIONS, commit, make_move, phase_of, plan_move
from hosting import on_both_transports
from playwright.sync_api import expect
from screens import check_screen, play_to_the_end, sit_down, step, wait_for

import zoocafe

# With four players, this deal meets every kind of decision.
EVERY_PHASE = 5
PHASES = {"open", "claim", "offer", "reply", "answer", "bid", "assist"}
SHOPS = """shops => Object.fromEntries(shops.map(shop => [shop.dataset.cafe, {
    holder: shop.querySelector(".cafe-door .seat-badge")?.dataset.seat ?? null,
    owner: shop.querySelector(".owns")?.dataset.seat ?? null,
    stakes: Object.fromEntries([...shop.querySelectorAll(".cafe-stake")]
        .map(chip => [chip.dataset.seat, Number(chip.lastChild.textContent)])),
    face_down: shop.querySelectorAll(".cafe-room .back").length,
    residents: Object.fromEntries([...shop.querySelectorAll(".cafe-room .cafe-card")]
        .map(card => [card.dataset.card, Number(card.querySelector(".card-number").textContent)])),
}]))"""
CUT_OFF = """parts => parts.filter(part => {
    const box = part.getBoundingClientRect();
    const frame = part.parentElement.closest(".cafe-shop, .cafe-counter, .cafe-table")
        .getBoundingClientRect();
    return box.width && (box.left < frame.left || box.right > frame.right
        || box.top < frame.top || box.bottom > Math.min(frame.bottom, innerHeight));
}).map(part => part.className)"""
EVERY_VARIANT = {
    "opening": "in-turn",
    "bidding": "in-turn",
    "bid_cards": "one-suit",
    "accept_bonus": 2,
    "refuse_bonus": 1,
    "free_capacity": 3,
    "quarrels": [["dog", "crocodile"], ["owl", "dog"], ["cat", "owl"], ["hedgehog", "rabbit"]],
    "skills": {
        "hedgehog": [
            {"effect": "flip", "target": "low"},
            {"effect": "double", "target": "highest"},
        ],
        "rabbit": {"effect": "add", "target": "own-suit", "points": 4},
        **{
            animal: {"effect": "remove", "target": "lowest", "cafe": "rival"}
            for animal in ("cat", "owl", "dog")
        },
    },
}
NO_SECRETS = EVERY_VARIANT | {"residents": "face-up", "bid_cards": "none", "free_capacity": 0}
PARTS = ".cafe-table :is(.cafe-shop, .card, .cafe-stake, .button)"


def start(page, server, players=4, deal=EVERY_PHASE, **more):
    seats = ["open"] + ["novice"] * (players - 1)
    return sit_down(page, server, "cafe", seats, lesson=deal, first=1, **more)


def spectate(server, table):
    return server.api.get(f"tables/{table}").json()["view"]


def reach(page, phase):
    while (state := wait_for(page)) != "deciding" or phase_of(page) != phase:
        assert state != "over", f"the game ended before a decision to {phase}"
        step(page, make_move)


def ids(page, selector):
    return page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)")


def shown(page):
    return page.locator(".cafe-shop").evaluate_all(SHOPS)


def as_shown(cafe):
    def text(seat):
        return None if seat is None else str(seat)

    return {
        "holder": text(cafe["holder"]),
        "owner": text(cafe["owner"]),
        "stakes": {str(seat): stake for seat, stake in enumerate(cafe["stakes"]) if stake},
        "face_down": cafe["face_down"],
        "residents": {resident["card"]: resident["number"] for resident in cafe["residents"]},
    }


def assert_agrees(page, view):
    assert shown(page) == {name: as_shown(cafe) for name, cafe in view["table"]["cafes"].items()}
    assert page.locator(PARTS).evaluate_all(CUT_OFF) == []


@pytest.mark.parametrize(
    ("size", "language", "speed", "players", "options"),
    [
        ("phone", "ja", "instant", 4, {}),
        ("desktop", "en", "instant", 3, {"capacity": 2, "skills": "none"}),
        ("phone", "en", "instant", 4, EVERY_VARIANT),
        pytest.param("phone", "ja", "fast", 3, NO_SECRETS, marks=pytest.mark.slow),
        pytest.param("phone", "en", "fast", 3, {"capacity": 2}, marks=pytest.mark.slow),
    ],
)
def test_a_whole_game_shows_every_cafe(new_page, server, size, language, speed, players, options):
    page = new_page(size, language, speed=speed)
    table = start(page, server, players, options=options)

    def compare_and_move(page):
        assert_agrees(page, spectate(server, table))
        make_move(page)

    assert play_to_the_end(page, compare_and_move).count("holding") == 1
    end = spectate(server, table)
    assert_agrees(page, end)
    expect(page.locator(".cafe-score")).to_have_text([str(score) for score in end["scores"]])
    expect(page.locator(".cafe-summary .cafe-sum")).to_have_count(players + 1)
    for name, cafe in end["table"]["cafes"].items():
        expect(page.locator(f".cafe-sum[data-suit={name}] .cafe-sum-value")).to_have_text(
            str(cafe["value"])
        )


def type_move(page):
    """Every decision starts with the focus on it, so Enter alone nearly plays the game."""
    phase, keys = phase_of(page), page.keyboard
    first = {"claim": OPTIONS, "answer": "[data-key=accept]"}.get(phase, CARDS)
    expect(page.locator(f"{first}:focus")).to_have_count(1)
    if phase == "bid":
        for key in ("Space", "Tab"):
            keys.press(key)
        expect(page.locator(CONFIRM)).to_be_focused()
    decision = page.locator(".table-screen").get_attribute("data-decision")
    for _ in range(4):
        if page.locator(".table-screen").get_attribute("data-decision") == decision:
            keys.press("Enter")


@on_both_transports
def test_a_game_by_keyboard_alone(new_page, server):
    page = new_page("desktop", "ja")
    table = start(page, server)
    play_to_the_end(page, type_move, keyboard=True)
    record = server.api.get(f"tables/{table}/record").json()
    made = {move.split()[1] for move in record["moves"] if move.startswith("0 ")}
    assert made == PHASES - {"answer"} | {"accept"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "language", "theme"), [("phone", "en", "light"), ("desktop", "ja", "dark")]
)
def test_each_phase_passes_axe_and_a_reload(new_page, server, size, language, theme):
    page = new_page(size, language, theme)
    start(page, server)
    met = set()

    def position():
        return phase_of(page), shown(page), ids(page, ".cafe-hands .card, .cafe-gift .card")

    while (state := wait_for(page)) != "over":
        if state == "holding":
            check_screen(page)
        elif phase_of(page) not in met:
            met.add(phase_of(page))
            before = position()
            page.reload()
            wait_for(page, "deciding")
            assert position() == before
            plan_move(page)
            check_screen(page)
        step(page, make_move)
    assert met == PHASES
    before = position()
    page.reload()
    expect(page.locator("dialog .cafe-summary")).to_be_visible()
    assert position() == before
    check_screen(page)
    page.keyboard.press("Escape")
    check_screen(page)
    page.locator("[data-spot=free] .cafe-press").click()
    expect(page.locator("dialog .cafe-room .card")).not_to_have_count(0)
    check_screen(page)


@pytest.mark.parametrize("memory", [False, True])
def test_seen_cards_show_through_unless_playing_from_memory(new_page, server, memory):
    page = new_page()
    table = start(page, server, memory=memory)
    reach(page, "bid")
    seen = ids(page, ".cafe-room .card.seen")
    markup = page.locator(".cafe-street").inner_html()
    log = page.locator(".story").inner_text()
    play_to_the_end(page, make_move)

    game = zoocafe.load(server.api.get(f"tables/{table}/record").json())
    events, traded = game.view(0).events(), []
    for event in events:
        if event["type"] == "offered":
            pair = [event.get("seen")]
        elif event["type"] == "replied":
            pair.append(event.get("seen"))
        elif event["type"] == "gift_accepted":
            traded += filter(None, pair)
    assert traded
    assert sorted(seen) == ([] if memory else sorted(traded))
    names = {"seiryu": "Clearstream", "sogen": "Meadow"}
    for card in traded:
        assert (card in markup) != memory
        assert (f"{names.get(card[:-1], card[:-1].title())} {card[-1]}" in log) != memory


@on_both_transports
def test_the_previews_of_a_bid_and_a_skill_come_true(new_page, server):
    page = new_page("phone")
    table = start(page, server)
    reach(page, "bid")
    page.locator(CARDS).first.tap()
    expect(page.locator(".cafe-stake.raised")).to_have_count(1)
    expect(page.locator(".cafe-bidding li")).to_have_count(page.locator(CARDS).count() - 1)
    planned = {name: cafe["stakes"].get("0", 0) for name, cafe in shown(page).items()}
    commit(page.locator(CONFIRM))

    reach(page, "assist")
    view = spectate(server, table)
    assert planned == {name: cafe["stakes"][0] for name, cafe in view["table"]["cafes"].items()}
    confirm = plan_move(page)
    preview = page.locator(".cafe-worth.preview b").inner_text()
    targets = ids(page, ".cafe-room .target")
    commit(confirm)
    wait_for(page)
    worked = spectate(server, table)["events"][view["event_count"] + 1]
    assert preview == f"{worked['was']}→{worked['value']}"
    assert sorted(targets) == sorted(worked["targets"])


def test_a_slip_of_the_thumb_makes_no_move(new_page, server):
    page = new_page("phone")
    table = start(page, server, players=3, deal=9, options={"capacity": 2})
    reach(page, "offer")
    while not page.locator(".cafe-option[aria-disabled=true]").count():
        make_move(page)
        reach(page, "offer")
    before = spectate(server, table)
    page.locator(".cafe-option[aria-disabled=true]").tap(force=True)
    expect(page.locator(".status-text")).to_contain_text("café is full")
    page.locator(CONFIRM).tap(force=True)
    expect(page.locator(".status-text")).to_contain_text("choose a card")
    for _ in range(3):
        page.locator(CARDS).first.tap()
        page.locator(".cafe-shop.choosable .cafe-press").tap()
    expect(page.locator(CONFIRM)).to_have_attribute("aria-disabled", "false")
    assert spectate(server, table) == before


def test_a_bid_of_one_suit_refuses_another_and_says_why(new_page, server):
    page = new_page("phone")
    start(page, server, options={"bid_cards": "one-suit", "end_hand": 4})
    page.locator(".cafe-strip").tap()
    expect(page.locator("dialog")).to_contain_text("The cards of a bid must be of one suit.")
    page.keyboard.press("Escape")
    reach(page, "bid")
    page.locator(CARDS).first.tap()
    assert len({card[:-1] for card in ids(page, f"{CARDS} .card")}) == 1
    page.locator(".cafe-hands .hand-card.refused").first.tap(force=True)
    expect(page.locator(".status-text")).to_contain_text("must be of one suit")


def test_an_onlooker_sees_only_wrapped_gifts(new_page, server):
    player, onlooker = new_page(), new_page("phone", speed="fast")
    table = start(player, server)
    reach(player, "reply")
    onlooker.goto(f"{server.url}#/table/{table}")
    expect(onlooker.locator(".cafe-gift .cafe-ribbon")).to_have_count(1)
    make_move(player)
    expect(onlooker.locator(".cafe-gift .cafe-ribbon")).to_have_count(2)
    expect(onlooker.locator(".cafe-answer .cafe-envelope")).to_have_count(1)
    assert ids(onlooker, ":is(.cafe-counter, .cafe-hands, .seen) [data-card], .seen") == []
    assert len(ids(player, ".cafe-gift .cafe-card")) == 2


def test_a_replay_fits_open_hands_and_the_fullest_free_cafe_on_a_phone(new_page, server, tmp_path):
    game = zoocafe.new("cafe", 4, 3, {"end_hand": 1}, first=0)
    while game.open_view()["phase"] != "bid":
        seat = game.to_move[0]
        moves, sizes = game.view(seat).legal_moves(), game.open_view()["table"]["hand_sizes"]
        if moves[0].startswith("offer"):
            moves.sort(key=lambda move: -sizes[int(move.split()[1])])
        game.play(seat, "refuse" if "refuse" in moves else moves[0])
    record = tmp_path / "refusals.json"
    record.write_text(json.dumps(game.to_record()), "utf-8")

    page = new_page("phone")
    page.goto(server.url)
    page.locator("input[type=file]").set_input_files(record)
    expect(page.locator(".cafe-open-hand .card")).to_have_count(28)
    page.keyboard.press("End")
    expect(page.locator("[data-spot=free] .cafe-card")).to_have_count(18)
    view = game.open_view()
    assert_agrees(page, view)
    assert ids(page, ".cafe-open-hand .card") == [c for each in view["open"] for c in each["hand"]]
    check_screen(page)
