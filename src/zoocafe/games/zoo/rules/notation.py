"""Zoo Stock's moves as text, and the rule behind each refusal."""

from zoocafe.engine.aliases import Move, Pick
from zoocafe.engine.notation import Notation, Slot, Verb
from zoocafe.engine.picks import is_card
from zoocafe.games.zoo.rules import events, play
from zoocafe.games.zoo.rules.cards import CARDS, SPECIES, species_of
from zoocafe.games.zoo.rules.state import HOUSE, LOCK, Phase, Public, Secret
from zoocafe.kernel.sets import NONE, lowest
from zoocafe.text.messages import Message, message

_CARD = Slot("card", CARDS)

NOTATION = Notation(
    "zoo",
    _CARD,
    [
        Verb("discard", Phase.DISCARD, "discard tapir1 panda2 bear7", (), _CARD, unordered=True),
        Verb("play", Phase.PLAY, "play hippo8", (_CARD,)),
        Verb("lock", Phase.PLAY, "lock panda tapir4", (Slot("species", SPECIES, LOCK), _CARD)),
        Verb("house", Phase.HOUSE, "house hippo bear", (), Slot("species", SPECIES, HOUSE)),
    ],
)


def why_illegal(table: Public, me: Secret, move: Move, pick: Pick) -> Message:
    zoo = table.zoos[me.seat]
    if table.phase == Phase.DISCARD:
        return message("illegal.discard_count", count=table.options.discards)
    if table.phase == Phase.HOUSE:
        newcomers = events.species_list(play.new_species(zoo, table.arriving))
        return message("illegal.house", species=newcomers)
    if is_card(pick):
        return message("illegal.follow", species=SPECIES[species_of(lowest(table.trick.led))])
    if not table.options.lock:
        return message("illegal.lock_off")
    if zoo.locked:
        return message("illegal.lock_used")
    if table.trick.locker != NONE:
        return message("illegal.lock_taken", seat=table.trick.locker)
    return message("illegal.lock_column", species=SPECIES[pick - LOCK])
