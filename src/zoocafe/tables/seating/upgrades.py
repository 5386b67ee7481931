"""Reading a stored seating of any format. It is written in the newest when it next changes."""

import json
from typing import Any

from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import SeatState, Stage


def read_seating(text: str) -> Seating:
    stored = json.loads(text)
    return Seating.model_validate(stored if "format" in stored else _from_format_1(stored))


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 has flags in place of states, and lets a claim or a host token outlive its seat."""
    seats = [seat | {"state": _state_of(seat)} for seat in old["seats"]]
    held = {seat["key"]: seat for seat in seats if seat["key"]}
    new = old | {"seats": seats, "stage": Stage.PREPARING if old["started"] else Stage.LOBBY}
    for claim in old["claims"].values():
        if claim["status"] == "waiting" and claim["replaces"] not in held:
            claim["status"] = "refused"
        if claim["status"] == "approved" and held.get(claim["key"], {}).get("host"):
            new |= {"host_key": None, "ended": {old["host_key"]: "host"}}
    return new


def _state_of(seat: dict[str, Any]) -> SeatState:
    if seat["key"]:
        return SeatState.COVERED_AWAY if seat["stand_in"] else SeatState.SEATED
    return SeatState.BOT if seat["bot"] else SeatState.OPEN
