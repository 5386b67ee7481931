"""Showing one game to one viewer: its story, its position and its result."""

from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from zoocafe.cli import terminal
from zoocafe.cli.render.drawings import drawing_of
from zoocafe.cli.render.drawings.parts import Data, Lines, grid
from zoocafe.cli.render.narrator import GLUE, Narrator
from zoocafe.engine.events import story_line
from zoocafe.formats.record_notes import Autoplayed
from zoocafe.text.messages import words_of


class Screen:
    def __init__(
        self, game: str, names: Sequence[str], you: int | None, out: Console = terminal.out
    ) -> None:
        self._out = out
        self.drawing = drawing_of(game)
        self.narrator = Narrator(terminal.language(), names, you, game, self.drawing.colours)

    def show(self, *lines: RenderableType) -> None:
        for line in lines:
            self._out.print(*self._laid_out(line), sep="\n", soft_wrap=True)

    def _laid_out(self, line: RenderableType) -> list[Text]:
        out = self._out
        # Rich breaks lines at spaces, so Japanese is left to the terminal; a file needs no breaks.
        if isinstance(line, Text) and (self.narrator.language == "ja" or not out.is_terminal):
            rows = [line.copy()]
        else:
            rendered = out.render_lines(line, pad=False)
            rows = [Text.assemble(*((s.text, s.style or "") for s in row)) for row in rendered]
        for row in rows:
            row.plain = row.plain.rstrip(" ").replace(GLUE, " ")
        return rows

    def story(self, events: Iterable[Data], autoplayed: Iterable[Autoplayed] = ()) -> Lines:
        narrator, drawing = self.narrator, self.drawing
        words = words_of(narrator.language, narrator.game)
        last, by_bots = None, {each.event: each for each in autoplayed}
        for index, event in enumerate(events):
            if move := by_bots.get(index):
                yield narrator.sentence(f"cli.autoplayed.{move.cause}", seat=move.seat)
            kind = event["type"]
            if (said := story_line(event, narrator.game, words)) is None:
                continue
            if last and any(kind in group and last not in group for group in drawing.paragraphs):
                yield ""
            line = narrator.sentence(said)
            if kind in drawing.highlights:
                line.stylize("bold")
            yield line
            last = kind

    def position(self, view: Data) -> Lines:
        return self.drawing.position(view, self.narrator)

    def result(self, view: Data) -> Lines:
        """The seats from first to last."""
        scores, winners = view["scores"], view["winners"]
        standings = grid(self.narrator.phrase("cli.result"), "", "")
        standings.columns[1].justify = "right"
        for seat in sorted(range(len(scores)), key=lambda s: (s not in winners, -scores[s])):
            won = seat in winners
            mark = self.narrator.phrase("cli.winner") if won else ""
            row = (self.narrator.name(seat), str(scores[seat]), mark)
            standings.add_row(*row, style="bold green" if won else None)
        yield standings
