import re

import pytest
from shell import refused, run

RULES = """game = "cafe"
capacity = 3
end_hand = 1
opening_counts_for = "suit"
[skills]
cat = { effect = "add", target = "odd", points = -4 }
"""


@pytest.fixture(autouse=True)
def _in_a_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_the_sheets_hold_every_card_once_and_need_no_other_file(tmp_path):
    assert "cafe-a4-en.html" in run("print", "cafe").out
    page = (tmp_path / "cafe-a4-en.html").read_text("utf-8")
    cards = re.findall(r'data-card="(\w+)"', page)
    assert (len(cards), len(set(cards))) == (30, 30)
    assert len(set(re.findall(r'data-cafe="(\w+)"', page))) == 5
    links = set(re.findall(r'(?:href|src)="([^"]*)"', page)) - {"data:,"}
    assert links <= {f"#{name}" for name in re.findall(r' id="([^"]+)"', page)}


def test_cards_and_rules_follow_the_rules_file(tmp_path):
    (tmp_path / "mine.toml").write_text(RULES)
    assert run("print", "cafe", "--rules", "mine.toml", "--out", "mine.html").code == 0
    page = (tmp_path / "mine.html").read_text("utf-8")
    assert page.count("−4 for each odd number.") == 5 + 1
    assert page.count("No skill.") == 25 + 5
    for words in ("has room for 3.", "anyone with 1 card in hand", "the café of its own suit"):
        assert words in page


def test_variants_reword_the_rules_and_are_marked_as_ours(tmp_path):
    variants = 'residents = "face-up"\nbid_cards = "none"\nfree_capacity = 3\nrefuse_bonus = 2\n'
    (tmp_path / "mine.toml").write_text(f'game = "cafe"\n{variants}')
    run("print", "cafe", "--rules", "mine.toml", "--out", "mine.html")
    page = (tmp_path / "mine.html").read_text("utf-8")
    for words in ("received face up†", "no bids†", "Room for 3, face up", "score 2 points", "† A"):
        assert words in page
    assert re.findall("no limit|Any number|Everyone bids|bid for|turn up every", page) == []

    run("print", "cafe", "--rules", "second-draft", "--out", "ours.html")
    assert "Our proposal" in (tmp_path / "ours.html").read_text("utf-8")
    assert "Our proposal" not in page


def test_paper_language_and_backs_can_be_chosen(tmp_path):
    run(
        "print",
        "アニマルカフェへようこそ！",
        "--paper",
        "ＬＥＴＴＥＲ",
        "--no-backs",
        "--lang",
        "ja",
    )
    page = (tmp_path / "cafe-letter-ja.html").read_text("utf-8")
    assert "size: 215.9mm 279.4mm" in page
    assert "定員4匹" in page
    assert 'class="leaf backs"' not in page


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["zoo"], "https://gamemarket.jp/game/181878"),
        (["cafe", "--paper", "leter"], "did you mean “letter”"),
        (["cafe", "--out", "cards.pdf"], "must end in .html"),
        (["cafe", "--rules", "absent.toml"], "absent.toml"),
    ],
)
def test_what_cannot_be_printed_is_refused_and_writes_nothing(tmp_path, arguments, said):
    assert said in refused("print", *arguments)
    assert list(tmp_path.iterdir()) == []


def test_a_tilde_that_the_shell_left_means_home(monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    run("print", "cafe", "--out=~/cards.html")
    assert (tmp_path / "home" / "cards.html").exists()
