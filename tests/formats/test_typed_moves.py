import pytest
from samples import refusal

from zoocafe.engine.definition import find_game


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("zoo", "PLAY Panda3", "play panda3"),
        ("zoo", "  play \t panda  3 ", "play panda3"),
        ("zoo", "ｐｌａｙ　ｐａｎｄａ１０", "play panda10"),
        ("zoo", "play panda-03", "play panda3"),
        ("zoo", "play パンダ3", "play panda3"),
        ("zoo", "出す ぱんだ３", "play panda3"),
        ("zoo", "play ﾊﾟﾝﾀﾞ3", "play panda3"),
        ("zoo", "play ジャイアントパンダ3", "play panda3"),
        ("zoo", "play レッサーパンダ3", "play redpanda3"),
        ("zoo", "play Red Panda 3", "play redpanda3"),
        ("zoo", "捨てる　バク１、カバ２、ゾウ３", "discard tapir1 hippo2 elephant3"),
        ("zoo", "discard tapir1,hippo2,polar bear 3", "discard tapir1 hippo2 bear3"),
        ("zoo", "ロック パンダ ホッキョクグマ4", "lock panda bear4"),
        ("zoo", "house hippos red pandas", "house hippo redpanda"),
        ("cafe", "open さくら5", "open sakura5"),
        ("cafe", "open 清流 ワニ", "open seiryu6"),
        ("cafe", "open Meadow cat", "open sogen3"),
        ("cafe", "claim Sakura Café", "claim sakura"),
        ("cafe", "claim 草原茶屋", "claim sogen"),
        ("cafe", "渡す ２ オレンジ４", "offer 2 orange4"),
        ("cafe", "同意", "accept"),
        ("cafe", "No", "refuse"),
        ("cafe", "assist エンジェル1 さくらカフェ", "assist angel1 sakura"),
    ],
)
def test_a_move_is_read_as_people_type_it(game, typed, meant):
    assert find_game(game).notation.read(typed).text == meant


@pytest.mark.parametrize(
    ("game", "typed", "why"),
    [
        ("zoo", "", "isn’t a move"),
        ("zoo", "paly panda3", "did you mean “play”?"),
        ("zoo", "play pnada3", "did you mean “panda3”?"),
        ("zoo", "play hippo", "“hippo” isn’t a card; write it like “tapir1”"),
        ("zoo", "play panda11", "“panda11” isn’t a card"),
        ("zoo", "play panda3 panda4", "is written like “play hippo8”"),
        ("zoo", "lock panda3", "is written like “lock panda tapir4”"),
        ("zoo", "play " + "x" * 200, "at most 200 characters"),
        ("cafe", "offer -1 sakura1", "“-1” isn’t a seat"),
        ("cafe", "open panda3", "isn’t a card"),
    ],
)
def test_an_unreadable_move_says_what_is_wrong(game, typed, why):
    assert why in refusal(find_game(game).notation.read, typed)


def test_a_refusal_repeats_nothing_that_a_terminal_would_obey():
    assert "\x1b" not in refusal(find_game("zoo").notation.read, "play \x1b[2J")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Café", "cafe"),
        ("CAFE\u0301", "cafe"),
        ("welcome to the animal cafe!", "cafe"),
        ("ずー・すとっく", "zoo"),
    ],
)
def test_a_game_is_found_by_its_name_or_title_however_it_is_typed(typed, name):
    assert find_game(typed).name == name
