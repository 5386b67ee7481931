"""The routes of puzzles. Who has solved which is the browser's to remember."""

from typing import cast

from zoocafe.api.routing import Call, Routes
from zoocafe.coach.puzzles import collection, solving
from zoocafe.engine.definition import find_game
from zoocafe.tables.wire.answers import Puzzle, Puzzles, Verdict
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import Answer
from zoocafe.text.messages import quoted

_LOADING_SECONDS = 4

routes = Routes()


@routes.add("GET", "puzzles/{game}")
async def list_puzzles(call: Call, game: str) -> Puzzles:
    definition = find_game(game)
    puzzles = await call.errand(collection.shipped, definition)
    causes = await call.errand(definition.tool, "causes")
    return {
        "themes": list(causes.THEMES if causes else ()),
        "puzzles": [
            {"id": name, "theme": each.theme, "difficulty": each.difficulty}
            for name, each in puzzles.items()
        ],
    }


@routes.add("GET", "puzzles/{game}/{puzzle}")
async def set_puzzle(call: Call, game: str, puzzle: str) -> Puzzle:
    found = await _find(call, game, puzzle, network=False)
    return cast(Puzzle, await call.errand(solving.question, found))


@routes.add("POST", "puzzles/{game}/{puzzle}/answer")
async def answer_puzzle(call: Call, game: str, puzzle: str, answer: Answer) -> Verdict:
    found = await _find(call, game, puzzle, network=True)
    return cast(Verdict, await call.services.coaching.verdict(found, answer.move, call.caller))


async def _find(call: Call, game: str, puzzle: str, *, network: bool) -> collection.Puzzle:
    definition = find_game(game)
    if not (found := (await call.errand(collection.shipped, definition)).get(puzzle)):
        raise Refusal(404, "coach.no_puzzle", got=quoted(puzzle))
    await call.hall.workers.wait_for(definition.name, network=network, seconds=_LOADING_SECONDS)
    return found
