"""What a table tells each caller. Of the game it tells a view, and nothing else."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from zoocafe.coach.levels import notice
from zoocafe.engine.definition import find_game
from zoocafe.engine.game import Result
from zoocafe.formats.record_notes import Autoplayed
from zoocafe.tables.clocks import Clocks
from zoocafe.tables.contests import Rival
from zoocafe.tables.moves import Moves
from zoocafe.tables.presence import Watcher
from zoocafe.tables.seating.machine import Attendance, Role, Seating
from zoocafe.tables.seating.states import SeatState, Stage
from zoocafe.tables.view_cache import ViewCache, json_members
from zoocafe.tables.wire import answers
from zoocafe.tables.wire.refusals import Refusal


class Scene(NamedTuple):
    """All that a table's documents are made from."""

    seating: Seating
    moves: Moves | None
    clocks: Clocks
    here: Attendance
    spectators: int


def tally(seating: Seating, moves: Moves | None) -> list[int]:
    """Each seat's wins, over this game and those before it in the series."""
    winners = result.winners if moves and (result := moves.game.result) else ()
    earlier = seating.earlier_wins or [0] * len(seating.seats)
    return [wins + (seat in winners) for seat, wins in enumerate(earlier)]


class Documents:
    """One table's documents. It keeps the parts that are slow to make."""

    def __init__(self, table: str) -> None:
        self._table = table
        self._views = ViewCache()
        self._untrained: tuple[Seating | None, list[answers.Untrained]] = (None, [])

    def one(self, scene: Scene, role: Role, since: int) -> bytes:
        """The table as one caller may know it, in JSON, less the first `since` events."""
        own = self._own_part(scene, role, since)[0]
        return b"{%b,%b}" % (json_members(self._common_part(scene)), own)

    def push(self, scene: Scene, watchers: Iterable[Watcher]) -> None:
        """Send every watcher its document, with the events that it has not had."""
        common = b""
        made: dict[tuple[Role, int], tuple[bytes, int]] = {}
        for watcher in watchers:
            try:
                wanted = (scene.seating.role_of(watcher.key, watcher.host_key), watcher.events_sent)
            except Refusal as refusal:
                watcher.dismiss(refusal)
                continue
            if wanted not in made:
                common = common or json_members(self._common_part(scene))
                own, events = self._own_part(scene, *wanted)
                made[wanted] = (b'{"type":"table",%b,%b}' % (common, own), events)
            message, watcher.events_sent = made[wanted]
            watcher.post(message)

    def _common_part(self, scene: Scene) -> answers.CommonPart:
        seating, moves, clocks, here, spectators = scene
        result = moves.game.result if moves else None
        playing, contest = seating.stage is Stage.PLAYING, seating.contest
        if self._untrained[0] is not seating:
            self._untrained = (seating, _untrained(seating))
        return {
            "table": self._table,
            "version": seating.revision + (moves.game.move_count if moves else 0),
            "game": seating.game,
            "status": cast(answers.Status, seating.stage.value),
            "seats": [
                {
                    "name": seat.name,
                    "bot": seat.bot,
                    "open": seat.open,
                    "host": seat.host,
                    "connected": seat.bot is not None or seat.key in here.connected,
                    "stand_in": seat.covered,
                    "left": seat.state is SeatState.LEFT,
                    "idle": n in here.idle,
                    "warning": clocks.warnings[n].seconds_left if n in clocks.warnings else None,
                    "abandon": seat.abandon and playing,
                }
                for n, seat in enumerate(seating.seats)
            ],
            "settings": cast(answers.TableSettings, vars(seating.settings)),
            "hints": seating.allows_hints,
            "untrained": self._untrained[1],
            "host_away": here.host_away,
            "seconds_left": clocks.turn.seconds_left if clocks.turn else None,
            "spectators": spectators,
            "tally": tally(seating, moves),
            "rematch": seating.rematch,
            "result": result_of(result) if result else None,
            "autoplayed": autoplayed(moves.autoplayed if moves else []),
            "practice": seating.practice,
            "take_back": seating.allows_taking_back,
            "replaced_by": seating.rematch if seating.replaced else None,
            "day": contest.day.isoformat() if contest and contest.day else None,
            "rival": rival_of(contest.rival) if contest and contest.rival else None,
        }

    def _own_part(self, scene: Scene, role: Role, since: int) -> tuple[bytes, int]:
        """The keys that depend on who is asking, and how many events they have then had."""
        seating, moves = scene.seating, scene.moves
        view, decision, event_count = b"null", None, 0
        legal_moves: list[str] = []
        if moves:
            view, legal_moves, event_count = self._views.of(moves.game, role.seat, since)
        if moves and role.seat is not None and seating.stage is Stage.PLAYING:
            decision = moves.decisions().get(role.seat)
        own: answers.OwnPart = {
            "legal_moves": legal_moves if decision else [],
            "decision": decision,
            "seat": role.seat,
            "host": role.host,
            "claims": [
                {"claim": claim, "seat": seat, "name": seating.claims.find(claim).name}
                for claim, seat in seating.claims_for(role, scene.here).items()
            ],
        }
        return b'"view":%b,%b' % (view, json_members(own)), event_count


def result_of(result: Result) -> answers.Result:
    return {"scores": [*result.scores], "winners": [*result.winners]}


def rival_of(rival: Rival) -> answers.Rival:
    return answers.Rival(
        name=rival.name, seat=rival.seat, score=rival.score, practice=rival.practice
    )


def autoplayed(moves: Iterable[Autoplayed]) -> list[answers.Autoplayed]:
    return [{"move": m.move, "seat": m.seat, "cause": m.cause, "event": m.event} for m in moves]


def _untrained(seating: Seating) -> list[answers.Untrained]:
    """Who really plays for each bot that was not trained for the table's options."""
    game, found = find_game(seating.game), []
    options = game.options.read(seating.settings.options)
    for bot in dict.fromkeys(seat.bot for seat in seating.seats if seat.bot):
        if said := notice(bot, game, len(seating.seats), options):
            found.append(answers.Untrained(bot=bot, message=cast(answers.Message, said.to_dict())))
    return found
