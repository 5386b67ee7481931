/** `#/scorepad`: who is playing, and the pads that were kept. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { catalogue, inFull } from "../catalogue.js";
import { choiceField, form, nameInput, submitButton } from "../forms.js";
import { playersChoice } from "../home/house-rules.js";
import { optionsForm } from "../home/options-form.js";
import { page } from "../page.js";
import { go, redraw } from "../router.js";
import { askFirst, button, link, mount } from "../widgets.js";
import { allPads, GAME, keepPad, newPad } from "./pads.js";

/** @import { Pad } from "./pads.js" */

/** @param {HTMLElement} root */
export function showStart(root) {
  const pads = allPads();
  const kept = h(
    "section",
    { class: "panel pad-kept", hidden: !pads.length },
    h("h2", null, t("scorepad.kept")),
    h("ul", null, pads.map(keptRow)),
  );
  const heading = [
    h("h1", null, t("scorepad.title")),
    h("p", { class: "muted" }, t("scorepad.about")),
  ];
  const fresh = h(
    "section",
    { class: "panel" },
    h("h2", null, t("scorepad.new")),
    setUp(pads[0]?.pad),
  );
  const resume =
    pads.length > 0 && link(t("scorepad.resume"), `scorepad/${pads[0].id}`, { look: "gold" });
  mount(root, t("scorepad.title"), page("scorepad", h("div", null, heading), resume, fresh, kept));
}

/** @param {Pad} [last] whose players and options are offered again */
function setUp(last) {
  const most = Math.max(...catalogue.games[GAME].players);
  let players = last?.names.length ?? most;
  let options = inFull(GAME, last?.options ?? {});
  const unnamed = (/** @type {number} */ seat) => t("scorepad.player", { number: seat + 1 });
  const seats = Array.from({ length: most }, (_, seat) => {
    const known = last?.names[seat] === unnamed(seat) ? null : last?.names[seat];
    const label = unnamed(seat);
    const name = nameInput({
      value: known,
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
    });
    const leads = h("input", {
      type: "radio",
      name: "first",
      checked: seat === 0,
      "aria-description": label,
    });
    return { name, leads, row: h("li", null, name, h("label", null, leads, t("scorepad.first"))) };
  });
  const list = h("ol", { class: "pad-names" });
  const rules = optionsForm(GAME, {
    change: (one) => playBy({ ...options, ...one }),
    replace: playBy,
  });

  /** @param {Record<string, any>} chosen */
  function playBy(chosen) {
    options = chosen;
    rules.show(options);
  }

  /** @param {number} count */
  function seat(count) {
    players = count;
    const present = seats.slice(0, players);
    if (!present.some(({ leads }) => leads.checked)) present[0].leads.checked = true;
    fill(list, ...present.map(({ row }) => row));
  }

  function begin() {
    const typed = seats
      .slice(0, players)
      .map(({ name }, place) => name.value.trim() || unnamed(place));
    const names = typed.map((name, place) =>
      typed.filter((each) => each === name).length > 1 ? `${name} ${place + 1}` : name,
    );
    const first = seats.findIndex(({ leads }) => leads.checked);
    return go(`scorepad/${newPad({ names, first, options })}`);
  }

  seat(players);
  playBy(options);
  return form(
    "setup",
    begin,
    choiceField(playersChoice(GAME, players, seat)),
    h("p", { class: "muted" }, t("scorepad.order")),
    list,
    h("details", null, h("summary", null, t("ui.setup.options")), rules.plain),
    submitButton(t("scorepad.begin")),
  );
}

/** @param {{id: string, pad: Pad}} kept */
function keptRow({ id, pad: { names, when, scored } }) {
  const who = names.join(t("list.comma"));
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const date = new Date(when).toLocaleString(document.documentElement.lang, style);
  const about = h("small", { class: "muted" }, t("scorepad.kept.about", { date, count: scored }));
  const act = () => {
    keepPad(id, null);
    return redraw();
  };
  const ask = () =>
    askFirst(t("scorepad.remove"), t("scorepad.remove.sure", { who }), {
      yes: t("scorepad.remove.yes"),
      act,
    });
  return h(
    "li",
    null,
    h("a", { href: `#/scorepad/${id}` }, h("b", null, who), about),
    button(icon("close"), ask, { look: "quiet round", "aria-label": t("scorepad.remove") }),
  );
}
