"""Zoo Stock in a terminal."""

from string import ascii_lowercase

from rich.table import Table
from rich.text import Text

from zoocafe.cli.play.turn import Turn
from zoocafe.cli.render.drawings import parts
from zoocafe.cli.render.drawings.parts import Data, Drawing, Lines, aside, question
from zoocafe.cli.render.narrator import Narrator, styled

_TRUMP, _WINNING = ("*", "bold yellow"), ("^", "bold")
_MOST_ORDERS = 6
_NARROWEST_ENCLOSURE = 12


def position(view: Data, narrator: Narrator) -> Lines:
    table, rounds = view["table"], view["options"]["rounds"]
    key = "cli.zoo.round" if table["round"] <= rounds else "cli.zoo.extra_round"
    facts = [narrator.phrase(key, round=table["round"], rounds=rounds)]
    if not table["trump"]:
        leader = narrator.sentence("cli.zoo.leader", seat=table["round_leader"])
        yield parts.banner(narrator, *facts, leader)
        if table["round"] > 1:
            yield _zoos(view, narrator)
        return
    if not view["winners"]:
        trick = table["tricks_played"] + 1
        facts.append(narrator.phrase("cli.zoo.trick", trick=trick, tricks=table["tricks"]))
    trump = styled(narrator.phrase("cli.zoo.trump", trump=table["trump"]), _TRUMP[1])
    yield parts.banner(narrator, *facts, trump)
    yield _ex_zone(table, narrator)
    yield ""
    yield _zoos(view, narrator)
    if table["trick"]["plays"] and not table["arriving"] and not view["winners"]:
        plays = (_play(play, table, narrator) for play in table["trick"]["plays"])
        yield parts.labelled(narrator.phrase("cli.zoo.on_table"), *plays, between="  ")


def _ex_zone(table: Data, narrator: Narrator) -> Table:
    zone = parts.grid(*[""] * (len(table["ex"]) + 1))
    counts = [
        Text.assemble(narrator.suit(species), (f" x{len(cards)}", "bold"))
        for species, cards in table["ex"].items()
    ]
    numbers = [
        " ".join(card.removeprefix(species) for card in cards)
        for species, cards in table["ex"].items()
    ]
    for column, count in zip(zone.columns[1:], counts, strict=True):
        column.max_width = count.cell_len
    zone.add_row(aside(narrator, "cli.zoo.ex"), *counts)
    zone.add_row("", *numbers, style="dim")
    return zone


def _zoos(view: Data, narrator: Narrator) -> Table:
    table = view["table"]
    zoos = parts.grid(*(narrator.phrase(f"cli.zoo.{k}") for k in ("zoos", "columns", "now", "sum")))
    zoos.columns[0].max_width = 14
    zoos.columns[2].justify = zoos.columns[3].justify = "right"
    rows = [[_column(column, narrator) for column in zoo["columns"]] for zoo in table["zoos"]]
    for place in range(view["options"]["enclosures"]):
        for columns in rows:
            columns += [Text("-", "dim")] * (len(columns) == place)
        width = max(_NARROWEST_ENCLOSURE, *(columns[place].cell_len for columns in rows))
        for columns in rows:
            columns[place].align("left", width)
    for seat, zoo in enumerate(table["zoos"]):
        row = Text("  ").join(map(parts.glued, rows[seat]))
        zoos.add_row(narrator.name(seat), row, str(zoo["points"]), str(table["live_scores"][seat]))
    return zoos


def _column(column: Data, narrator: Narrator) -> Text:
    text = narrator.suit(column["species"]) + f" {len(column['cards'])}x{column['worth']}"
    if column["locked"]:
        text.append(" ").append("LOCK", "reverse")
    return text


def _play(play: Data, table: Data, narrator: Narrator) -> Text:
    card = play["card"]
    shown = _card(card, table, narrator) if card else Text("LOCK", "reverse")
    text = parts.tagged(play["seat"], shown, narrator)
    return text.append(*_WINNING) if play["seat"] == table["trick"]["winner"] else text


def _card(card: str, table: Data, narrator: Narrator) -> Text:
    is_trump = card.lstrip(ascii_lowercase) == str(table["trump"])
    return narrator.face(card).append(*_TRUMP) if is_trump else narrator.face(card)


def menu(turn: Turn, narrator: Narrator) -> Lines:
    mine, phase = turn.view["mine"], turn.view["phase"]
    locking = turn.chosen[:1] == ["lock"]
    if phase == "house":
        yield from _housing(turn, narrator)
    elif locking and not turn.view["table"]["ex"].keys() & turn.chosen:
        yield from _locks(turn, narrator)
        yield question(turn, narrator, "cli.zoo.lock_which")
    else:
        notes = [aside(narrator, "cli.zoo.marks" if phase == "play" else "cli.several")]
        if mine["face_down"]:
            notes.append(aside(narrator, "cli.zoo.face_down", card=mine["face_down"]))
        yield parts.labelled(narrator.phrase("cli.hand"), *notes)
        verb = [] if turn.chosen else [phase]
        yield parts.spread(_choice(card, verb, turn, narrator) for card in mine["hand"])
        if locking:
            yield question(turn, narrator, "cli.zoo.lock_card", species=turn.chosen[-1])
        elif turn.chosen[1:]:
            left = turn.view["options"]["discards"] - len(turn.chosen[1:])
            yield question(turn, narrator, "cli.zoo.more", cards=turn.chosen[1:], count=left)
        else:
            yield from _locks(turn, narrator)
            yield question(turn, narrator)


def _choice(card: str, verb: list[str], turn: Turn, narrator: Narrator) -> Text:
    label = _card(card, turn.view["table"], narrator)
    if card in turn.chosen and turn.chosen[0] == "discard":
        return turn.offer(Text(label.plain, "dim strike"), card)  # The numbers stay as they were.
    if not turn.moves_with(*verb, card):
        return parts.unavailable(label)
    wins = turn.view["previews"].get(f"play {card}", {}).get("takes_lead")
    if wins and verb and turn.view["table"]["trick"]["led"]:
        label.append(*_WINNING)
    return turn.offer(label, card)


def _locks(turn: Turn, narrator: Narrator) -> Lines:
    card = turn.chosen[1:]
    labels = [
        turn.offer(narrator.phrase("cli.zoo.lock") + narrator.suit(name), "lock", name, *card)
        for name in turn.view["table"]["ex"]
        if f"lock {name}" in turn.view["previews"]
    ]
    if labels:
        yield parts.spread(labels)


def _housing(turn: Turn, narrator: Narrator) -> Lines:
    """Whole orders with what each would do, or the next column while the orders are too many."""
    table = turn.view["table"]
    arriving = table["arriving"]
    if hand := [_card(card, table, narrator) for card in turn.view["mine"]["hand"]]:
        yield parts.labelled(narrator.phrase("cli.hand"), *hand, between="  ")
    cards = map(narrator.face, arriving["cards"])
    yield parts.labelled(narrator.phrase("cli.zoo.arriving"), *cards, between="  ")
    begun = turn.chosen or ["house"]
    orders = [move for move in turn.moves_with() if move[: len(begun)] == begun]
    if len(orders) > _MOST_ORDERS:
        left = [species for species in arriving["new_species"] if species not in begun]
        yield parts.spread(turn.offer(narrator.suit(species), species) for species in left)
        yield question(turn, narrator, "cli.zoo.leftmost", placed=len(begun))
        return
    choices = parts.grid("", "")
    choices.columns[0].no_wrap = True
    for order in orders:
        label = narrator.phrase("list.comma").join(narrator.suit(name) for name in order[1:])
        preview = turn.view["previews"][" ".join(order)]
        choices.add_row(turn.offer(label, *order), _housed(preview, table, narrator))
    yield choices
    yield question(turn, narrator)


def _housed(preview: Data, table: Data, narrator: Narrator) -> Text:
    text = narrator.phrase("cli.zoo.keeps", points=preview["zoo"]["points"])
    if leaving := preview["leaving"]:
        text += narrator.phrase(
            "cli.zoo.sends_ex" if preview["to"] is None else "cli.zoo.sends",
            species=list(dict.fromkeys(card.rstrip("0123456789") for card in leaving)),
            to=preview["to"],
            points=preview["leaving_points"],
        )
    if preview["trump"] != table["trump"]:
        text += narrator.phrase("cli.zoo.new_trump", trump=preview["trump"])
    return text


def guide(view: Data, narrator: Narrator) -> Lines:
    options = view["options"]
    for topic in ("aim", "trump", "trick", "zoo", *["lock"] * options["lock"]):
        yield narrator.phrase(f"cli.zoo.guide.{topic}", **options)


DRAWING = Drawing(
    position,
    menu,
    guide,
    # The cards' own colours, in shades that show on both dark and light backgrounds.
    colours={
        "tapir": "color(137)",
        "panda": "color(34)",
        "hippo": "color(205)",
        "redpanda": "color(208)",
        "bear": "color(33)",
        "elephant": "bold",
    },
    paragraphs=[{"round_started"}, {"played", "locked"}, {"column_scored", "round_scored"}],
    highlights={"round_started", "trick_won", "trump_changed", "round_scored", "game_over"},
    routine={"dealt", "columns_joined"},
)
