"""The `Lab` of a site, which runs nothing."""

from zoocafe.tables.limits import Caller
from zoocafe.tables.wire.answers import LabRun
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import NewLabRun


class BrowserLab:
    def allows(self, caller: Caller) -> bool:
        return False

    def start(self, asked: NewLabRun, caller: Caller) -> str:
        raise Refusal(403, "lab.off")

    def standing(self, run: str) -> LabRun:
        raise Refusal(404, "lab.no_run")

    def report(self, run: str, language: str) -> bytes:
        raise Refusal(404, "lab.no_run")

    def cancel(self, run: str) -> None:
        raise Refusal(404, "lab.no_run")
