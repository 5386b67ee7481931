"""Requests for a seat whose token was lost. Each waits until it is approved or refused."""

from typing import Literal

from pydantic import BaseModel, RootModel

from zoocafe.tables.seating.tokens import Key, new_id
from zoocafe.tables.wire.refusals import Refusal

MOST_WAITING = 8
Status = Literal["waiting", "approved", "refused"]


class Claim(BaseModel):
    name: str
    key: Key
    """Becomes the seat's on approval."""
    replaces: Key
    """The seat's key. Unlike its number, a lobby's changes don't move it."""
    asker: Key | None = None
    """The token that the request came with, if any."""
    status: Status = "waiting"


class Claims(RootModel[dict[str, Claim]]):
    """By id. The latest settled ones are kept, so that their makers can learn the answer."""

    root: dict[str, Claim] = {}

    def find(self, claim: str) -> Claim:
        if claim not in self.root:
            raise Refusal(404, "claim.unknown")
        return self.root[claim]

    def waiting(self) -> dict[str, Claim]:
        return {name: claim for name, claim in self.root.items() if claim.status == "waiting"}

    def add(self, new: Claim) -> str:
        """A token has one claim: the same again if it is for the same seat, or else the new one."""
        for name, claim in self.waiting().items():
            if (claim.key, claim.replaces) == (new.key, new.replaces):
                return name
        self.refuse_for(new.key)
        if len(waiting := self.waiting()) >= MOST_WAITING:
            raise Refusal(429, "claim.many")
        for settled in [name for name in self.root if name not in waiting][:-MOST_WAITING]:
            del self.root[settled]
        self.root[name := new_id()] = new
        return name

    def refuse_for(self, key: Key) -> None:
        """End every waiting claim that was made by, with or against this token."""
        for claim in self.waiting().values():
            if key in (claim.key, claim.asker, claim.replaces):
                claim.status = "refused"
