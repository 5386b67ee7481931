"""Filling in a game's template. `sheets.html` says what that template must define."""

import functools
import re
from pathlib import Path
from types import ModuleType
from typing import Any

import jinja2
from markupsafe import Markup

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.printing import paper as layout
from zoocafe.printing.paper import Paper
from zoocafe.text.messages import Message, Problem, Speaker

PRINT_SCRIPT = 'document.querySelector("button").onclick = () => print();'
"""The page's only script, here so that a server can allow it by its hash."""

_HERE = Path(__file__).parent
_WEB = _HERE.with_name("web")
_CQW = re.compile(r"([\d.]+)cqw\b")
_SVG = re.compile(r"<svg xmlns=\S+ (.*)</svg>", re.DOTALL)


def check_printable(game: GameDefinition) -> ModuleType:
    """The game's print-out. A game without one may say why, under its own `print.none`."""
    if (printout := game.tool("printout")) is None:
        raise Problem(Message("print.none", {"game": game.name}, game.name))
    return printout


def render_sheets(
    game: GameDefinition, options: Options, paper: Paper, language: str, *, backs: bool = True
) -> str:
    printout, speaker = check_printable(game), Speaker(language)
    pictures: dict[str, Markup] = {}

    def say(said: Message | str, /, **values: Any) -> str:
        return speaker.say(said if isinstance(said, Message) else Message(said, values), game.name)

    def art(name: str) -> str:
        """The address of one of the game's pictures, which the page then holds once."""
        pictures[name] = _symbol(game.name, name)
        return f"#art-{name}"

    page = _templates(printout.TEMPLATE.parent).get_template(printout.TEMPLATE.name)
    return page.render(
        printout.print_facts(options),
        options=options,
        paper=paper,
        layout=layout,
        language=language,
        backs=backs,
        say=say,
        art=art,
        pictures=pictures,
        script=Markup(PRINT_SCRIPT),
    )


@functools.cache
def _templates(folder: Path) -> jinja2.Environment:
    """A game's template can include the client's style sheets, which its previews use too."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, _HERE, _WEB]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["cqw_to_mm"] = _cqw_to_mm
    return templates


def _cqw_to_mm(style: str) -> Markup:
    """Turn shares of a card's width into millimetres, since Firefox mis-sizes `cqw` in print."""
    return Markup(_CQW.sub(lambda cqw: f"{float(cqw[1]) * layout.CARD_WIDTH / 100:g}mm", style))


@functools.cache
def _symbol(game: str, name: str) -> Markup:
    drawing = (_WEB / "art" / game / f"{name}.svg").read_text("utf-8")
    return Markup(_SVG.sub(rf'<symbol id="art-{name}" \1</symbol>', drawing))
