"""The Animal Café in a terminal."""

from rich.table import Table
from rich.text import Text

from zoocafe.cli.play.turn import Turn
from zoocafe.cli.render.drawings import parts
from zoocafe.cli.render.drawings.parts import Data, Drawing, Lines, aside, question
from zoocafe.cli.render.narrator import Narrator
from zoocafe.games.cafe.rules.options import CafeOptions
from zoocafe.games.cafe.rules.texts import variant_texts
from zoocafe.text.messages import Message


def position(view: Data, narrator: Narrator) -> Lines:
    table, phase = view["table"], view["phase"]
    stage = "trade" if phase in ("offer", "reply", "answer") else phase
    values = {"seat": view["first"], "count": view["options"]["end_hand"]}
    yield parts.banner(narrator, narrator.sentence(f"cli.cafe.stage.{stage}", **values))
    if phase == "open":
        shown = [(seat, card) for seat, card in enumerate(table["openings"]) if card]
        if cards := [parts.tagged(seat, narrator.face(card), narrator) for seat, card in shown]:
            yield parts.labelled(narrator.phrase("cli.cafe.openings"), *cards)
        return
    yield _cafes(view, narrator)
    if any(cafe["face_down"] for cafe in table["cafes"].values()):
        yield aside(narrator, "cli.cafe.key")
    if any(table["banked"]):
        banked = (parts.tagged(s, str(n), narrator) for s, n in enumerate(table["banked"]))
        yield parts.labelled(narrator.phrase("cli.cafe.banked"), *banked)
    if table["turned_away"]:
        faces = map(narrator.face, table["turned_away"])
        yield parts.labelled(narrator.phrase("cli.cafe.turned_away"), *faces, between=" ")
    if not view["winners"]:
        sizes = (parts.tagged(s, str(n), narrator) for s, n in enumerate(table["hand_sizes"]))
        yield parts.labelled(narrator.phrase("cli.cafe.hands"), *sizes)


def _cafes(view: Data, narrator: Narrator) -> Table:
    settled = view["table"]["bids"] is not None
    headings = ("cafe", "owner" if settled else "holder", "residents", "value", "stakes")
    cafes = parts.grid(*(narrator.phrase(f"cli.cafe.{heading}") for heading in headings))
    cafes.columns[0].no_wrap = cafes.columns[3].no_wrap = True
    cafes.columns[1].max_width = 12
    cafes.columns[2].max_width = 26
    cafes.columns[3].justify = "right"
    for name, cafe in view["table"]["cafes"].items():
        seat, is_free = cafe["owner" if settled else "holder"], name == view["table"]["free_cafe"]
        nobody = aside(narrator, "cli.cafe.free") if is_free and not settled else Text("-", "dim")
        seen = view["mine"]["seen"][name] if view["mine"] else []
        stakes = [parts.tagged(s, str(n), narrator) for s, n in enumerate(cafe["stakes"]) if n]
        cafes.add_row(
            narrator.suit(name),
            nobody if seat is None else narrator.name(seat),
            _residents(cafe, seen, settled, narrator),
            _value(cafe, seen, view["mine"]["worth"][name] if view["mine"] else cafe["value"]),
            Text("  ").join(stakes),
        )
    return cafes


def _number(card: str) -> int:
    return int(card[-1])


def _residents(cafe: Data, seen: list[str], settled: bool, narrator: Narrator) -> Text:
    """Numbers in their suits' colours: face up, (seen), ? for unseen, and _ for a free place."""

    def number(card: str, text: str) -> Text:
        return Text(text, narrator.colours[card[:-1]])

    shown = []
    for resident in cafe["residents"]:
        card, now = resident["card"], resident["number"]
        shown.append(number(card, str(now) if now == _number(card) else f"{card[-1]}→{now}"))
    shown += [number(card, f"({card[-1]})") for card in seen]
    shown += [Text("?")] * (cafe["face_down"] - len(seen))
    if cafe["capacity"] and not settled:
        shown += [Text("_", "dim")] * (cafe["capacity"] - len(shown))
    extras = {"bonus": cafe["bonus"], "added": cafe["added"] - cafe["bonus"], "lost": -cafe["lost"]}
    for name, points in extras.items():
        if points:
            shown.append(parts.glued(narrator.phrase(f"cli.cafe.{name}", points=f"{points:+}")))
    return Text(" ").join(shown)


def _value(cafe: Data, seen: list[str], known: int) -> str:
    if cafe["face_down"] == len(seen):
        return str(known)
    return f"{known}+?" if known else "?"


def menu(turn: Turn, narrator: Narrator) -> Lines:
    view, phase = turn.view, turn.view["phase"]
    card = next((word for word in turn.chosen if word in view["mine"]["hand"]), None)
    if phase == "offer" and card:
        yield parts.spread(_partner(int(move[1]), turn, narrator) for move in turn.moves_with())
        yield question(turn, narrator, "cli.cafe.to_whom", card=card)
    elif phase == "assist" and card:
        yield parts.spread(_assistance(move, turn, narrator) for move in turn.moves_with())
        yield question(turn, narrator, "cli.cafe.where", card=card)
    else:
        takes_several = phase == "bid" and any(move[2:] for move in turn.moves_with())
        hints = [aside(narrator, "cli.several")] if takes_several else []
        yield parts.labelled(narrator.phrase("cli.hand"), *hints)
        yield _hand(turn, narrator)
        yield from _other_choices(turn, narrator)
        yield question(turn, narrator, "cli.cafe.gift" if phase == "offer" else "")


def _hand(turn: Turn, narrator: Narrator) -> Table:
    view = turn.view
    hand = parts.grid("", "", "")
    hand.columns[0].no_wrap = hand.columns[1].no_wrap = True
    animals = list(view["table"]["skills"].items())
    for card in view["mine"]["hand"]:
        animal, skill = animals[_number(card) - 1]
        notes = [aside(narrator, Message.from_dict(skill))]
        if view["phase"] == "bid":
            notes = [_bidding(card, view, narrator), aside(narrator, "cli.cafe.kept") + notes[0]]
        elif view["phase"] == "assist":
            notes += [_outcome(move, view, narrator) for move in turn.moves_with(card)]
        face = narrator.face(card)
        label = turn.offer(face, card) if turn.moves_with(card) else Text(" " * 5) + face
        hand.add_row(label, narrator.phrase(f"animal.{animal}"), Text("\n").join(notes))
    return hand


def _other_choices(turn: Turn, narrator: Narrator) -> Lines:
    phase = turn.view["phase"]
    if phase == "claim":
        cafes = (cafe for _, cafe in turn.moves_with())
        yield parts.spread(turn.offer(narrator.suit(cafe, "full"), cafe) for cafe in cafes)
    elif phase == "answer":
        yield _if_refused(turn.view, narrator)
        yield parts.spread(
            turn.offer(narrator.sentence(f"answer.{answer}"), answer)
            for answer in ("accept", "refuse")
        )
    elif phase == "bid":
        yield turn.offer(narrator.phrase("cli.cafe.no_bid"), "bid", number=0)


def _if_refused(view: Data, narrator: Narrator) -> Text:
    table, mine = view["table"], view["mine"]
    free = table["cafes"][table["free_cafe"]]
    room = None if free["capacity"] is None else free["capacity"] - len(free["residents"])
    key = ".no_room" if room == 0 else ".one_place" if room == 1 else ""
    gift = mine["gave" if table["trade"]["active"] == view["seat"] else "got"]
    return narrator.sentence(f"cli.cafe.swap{key}", gave=mine["gave"], gift=gift)


def _partner(seat: int, turn: Turn, narrator: Narrator) -> Text:
    cafe = narrator.suit(turn.view["table"]["holds"][seat])
    return turn.offer(Text.assemble(narrator.name(seat), " (", cafe, ")"), str(seat), number=seat)


def _bidding(card: str, view: Data, narrator: Narrator) -> Text:
    cafe = card[:-1]
    was, stake = (view["previews"][move]["stakes"][cafe] for move in ("bid", f"bid {card}"))
    return narrator.phrase("cli.cafe.bidding", cafe=cafe, was=was, stake=stake)


def _outcome(move: list[str], view: Data, narrator: Narrator) -> Text:
    preview = view["previews"][" ".join(move)]
    change = narrator.phrase("cli.cafe.outcome", was=preview["was"], value=preview["value"])
    return narrator.suit(move[-1]) + change


def _assistance(move: list[str], turn: Turn, narrator: Narrator) -> Text:
    return turn.offer(_outcome(move, turn.view, narrator), *move)


def guide(view: Data, narrator: Narrator) -> Lines:
    for topic in ("aim", "open", "trade", "bid"):
        yield narrator.phrase(f"cli.cafe.guide.{topic}", **view["options"])
    if variants := variant_texts(CafeOptions.read(view["options"])):
        heading = narrator.phrase("cli.cafe.guide.variants")
        yield Text("\n- ").join([heading, *map(narrator.phrase, variants.values())])
    yield narrator.phrase("cli.cafe.guide.skills")
    skills = parts.grid("", "", "")
    for number, (animal, skill) in enumerate(view["table"]["skills"].items(), 1):
        name, effect = (
            narrator.phrase(f"animal.{animal}"),
            narrator.phrase(Message.from_dict(skill)),
        )
        skills.add_row(str(number), name, effect)
    yield skills


DRAWING = Drawing(
    position,
    menu,
    guide,
    colours={
        "sakura": "color(205)",
        "seiryu": "color(33)",
        "orange": "color(208)",
        "sogen": "color(34)",
        "angel": "color(141)",
    },
    paragraphs=[
        {"opening_sealed"},
        {"offered", "skipped"},
        {"trading_ended"},
        {"owner_settled"},
        {"assisted", "skill_worked", "unused"},
        {"quarrelled", "cafe_scored"},
    ],
    highlights={"free_cafe", "gift_accepted", "gift_refused", "trading_ended", "game_over"},
    routine={"dealt", "opening_sealed", "answer_sealed", "bid_sealed"},
)
