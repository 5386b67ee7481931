"""What a playout of the Café came to: the trade in hand, and who won what."""

from zoocafe.coach.playouts import Playout
from zoocafe.engine.aliases import Cards
from zoocafe.games.cafe.rules import play
from zoocafe.games.cafe.rules.cards import CAFE_COUNT
from zoocafe.games.cafe.rules.events import Event, Refusal
from zoocafe.games.cafe.rules.state import Phase, Public, Secret
from zoocafe.kernel.sets import EMPTY, NONE, only, without

TRADING = (Phase.OFFER, Phase.REPLY, Phase.ANSWER)
KINDS = (
    Event.FREE_CAFE,
    Event.OFFERED,
    Event.REPLIED,
    Event.GIFT_ACCEPTED,
    Event.GIFT_REFUSED,
    Event.TURNED_AWAY,
    Event.TRADING_ENDED,
    Event.REFUSE_BONUS,
    Event.OWNER_SETTLED,
    Event.ASSISTED,
    Event.SKILL_WORKED,
    Event.QUARRELLED,
    Event.CAFE_SCORED,
)


class Story:
    def __init__(self, table: Public, me: Secret, playout: Playout) -> None:
        self.scores = playout.scores
        self.free = table.free_cafe
        self.owners = [cafe.owner for cafe in table.cafes]
        self.points = [0] * CAFE_COUNT
        """What each café scores for its owner."""
        self.skills = [0] * CAFE_COUNT
        """What the seat's own skills add to each café, from this move on."""
        self.quarrels = [0] * CAFE_COUNT
        self.banked = 0
        self.refused = False
        self.last_trade = False
        """Whether trading ends with the trade in hand."""
        self.moved_in: list[Cards] = [EMPTY] * CAFE_COUNT
        """The cards that the trade in hand brings to each café."""

        seat, assistant, gift, reply = me.seat, NONE, EMPTY, EMPTY
        if table.phase in (Phase.REPLY, Phase.ANSWER):
            gave, got = me.gave[table.trade_count - 1], me.got[table.trade_count - 1]
            gift, reply = (gave, got) if play.this_trade(table).active == seat else (got, gave)
        settled = 0 if table.phase in TRADING else 1  # The trade in hand is the first.
        for kind, a, b, c, d, e, secret in playout.events:
            match kind:
                case Event.OFFERED:
                    gift = only(secret) if secret != NONE else EMPTY
                case Event.REPLIED:
                    reply = only(secret) if secret != NONE else EMPTY
                case Event.GIFT_ACCEPTED:
                    if (settled := settled + 1) == 1:
                        self.moved_in[table.holds[a]], self.moved_in[table.holds[b]] = reply, gift
                case Event.GIFT_REFUSED:
                    if (settled := settled + 1) == 1:
                        self.refused = e == Refusal.ANSWER
                        self.moved_in[self.free] = only(c) | only(d)
                case Event.TRADING_ENDED:
                    self.last_trade = settled == 1
                case Event.OWNER_SETTLED:
                    self.owners[a] = b
                case Event.CAFE_SCORED:
                    self.points[b] = c
                case Event.ASSISTED:
                    assistant = a
                case Event.SKILL_WORKED:
                    self.skills[a] += d - c if assistant == seat else 0
                case Event.TURNED_AWAY:
                    self.moved_in[self.free] = without(self.moved_in[self.free], a)
                case Event.REFUSE_BONUS:
                    self.banked += b if a == seat else 0
                case Event.QUARRELLED:
                    self.quarrels[a] += d
                case Event.FREE_CAFE:
                    self.free = a
