/**
 * A round's end, as a grid: the EX zone and each zoo, by species. A keypad fills one cell after
 * another, so that a thumb can stay where it is.
 */

import { portrait } from "../../games/zoo/cards.js";
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { glyph } from "../icons.js";
import { GAME } from "./pads.js";

/** @import { Counts, Pad, Round } from "./pads.js" */

/**
 * @param {Pad} pad
 * @param {Round} round changed in place
 * @param {Counts} deck
 * @param {() => void} changed
 * @param {HTMLElement} submit where the focus goes after the last cell
 */
export function roundEntry({ names, options }, round, deck, changed, submit) {
  const species = Object.keys(deck);
  const most = Math.max(...Object.values(deck));
  const places = [round.ex, ...round.zoos];
  const titles = [t("ui.ex", {}, GAME), ...names];
  const cells = places.flatMap((counts, row) =>
    species.map((name, column) => {
      const place = row * species.length + column;
      const props = {
        type: "button",
        class: "pad-cell",
        "data-suit": name,
        onclick: () => moveTo(place),
      };
      const label = t("scorepad.cell", { place: titles[row], species: name }, GAME);
      return { counts, name, label, element: h("button", { ...props, onkeydown: pressKey }) };
    }),
  );
  const sums = species.map(() => h("small"));
  const tally = h("p", { class: "pad-tally" });
  const asked = h("b", { class: "pad-asked", "aria-hidden": true });
  let current = Math.max(
    0,
    cells.findIndex(({ counts, name }) => !(name in counts)),
  );

  function draw() {
    for (const [place, { counts, name, label, element }] of cells.entries()) {
      element.textContent = String(counts[name] ?? "");
      element.ariaLabel = t("ui.labelled", { label, value: counts[name] ?? 0 });
      element.ariaCurrent = String(place === current);
      element.tabIndex = place === current ? 0 : -1;
      element.classList.toggle("some", counts[name] > 0);
    }
    const entered = species.map((name) => total(places.map((counts) => counts[name] ?? 0)));
    for (const [column, name] of species.entries()) {
      sums[column].textContent = `${entered[column]}/${deck[name]}`;
      sums[column].classList.toggle("over", entered[column] > deck[name]);
    }
    const count = total(entered) + round.locks.length;
    tally.textContent = t("scorepad.tally", { count, all: total(Object.values(deck)) });
    asked.textContent = cells[current].label;
  }

  /** @param {number} place */
  function moveTo(place) {
    current = Math.min(Math.max(place, 0), cells.length - 1);
    grid.classList.add("begun");
    draw();
    cells[current].element.focus({ preventScroll: true });
    cells[current].element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} count
   * @param {number} steps how many cells to go on
   */
  function enter(count, steps) {
    const { counts, name } = cells[current];
    const isLast = current + steps === cells.length;
    counts[name] = Math.min(Math.max(count, 0), most);
    changed();
    moveTo(current + steps);
    if (isLast) submit.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  function pressKey(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { counts, name } = cells[current];
    const across = species.length;
    const step = {
      ArrowLeft: -1,
      Backspace: -1,
      ArrowRight: 1,
      ArrowUp: -across,
      ArrowDown: across,
    }[key];
    const more = { "+": 1, "-": -1 }[key];
    if (step) moveTo(cells[current + step] ? current + step : current);
    else if (more) enter((counts[name] ?? 0) + more, 0);
    else if (/^\d$/.test(key) && Number(key) <= most) enter(Number(key), 1);
    else return;
    event.preventDefault();
  }

  /** @param {number} seat */
  function lockButton(seat) {
    const onclick = () => {
      const others = round.locks.filter((each) => each !== seat);
      const locked = others.length === round.locks.length;
      round.locks = locked ? [...others, seat] : others;
      element.ariaPressed = String(locked);
      changed();
      draw();
    };
    const label = t("scorepad.lock", { name: names[seat] });
    const props = { type: "button", class: "pad-lock", "aria-label": label, title: label, onclick };
    const element = h(
      "button",
      { ...props, "aria-pressed": round.locks.includes(seat) },
      icon("lock"),
    );
    return element;
  }

  const head = species.map((name, column) => h("span", null, portrait(name), sums[column]));
  const rows = titles.map((title, row) =>
    h(
      "div",
      { class: "pad-row", role: "group", "aria-label": title },
      h("b", null, title),
      cells.filter(({ counts }) => counts === places[row]).map(({ element }) => element),
      row > 0 && options.lock && lockButton(row - 1),
    ),
  );
  const keys = Array.from({ length: most + 1 }, (_, count) =>
    h("button", { type: "button", class: "button", onclick: () => enter(count, 1) }, count),
  );
  const back = { type: "button", class: "button", "aria-label": t("scorepad.back") };
  keys.push(h("button", { ...back, onclick: () => moveTo(current - 1) }, glyph("back")));
  const locks = options.lock && h("small", null, t("scorepad.locks"));
  const grid = h(
    "div",
    { class: "pad-grid" },
    h("div", { class: "pad-row pad-head" }, head, locks),
    rows,
  );
  draw();
  return {
    grid,
    status: h("div", { class: "pad-status" }, asked, tally),
    keypad: h(
      "div",
      {
        class: "pad-keys",
        role: "group",
        "aria-label": t("scorepad.keys"),
        style: { "--across": keys.length / 2 },
      },
      keys,
    ),
  };
}

/** @param {number[]} numbers */
function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}
