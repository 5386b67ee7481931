/** The way to the printed sheets, or to the publisher of a game that has none. */

/** @import { Draft } from "./draft.js" */
import { fill, h } from "../../kit/dom.js";
import { CHOICES, settings } from "../../kit/settings.js";
import { t } from "../../kit/words.js";
import { choiceField, onOrOff } from "../forms.js";
import { namedRules } from "../home/options.js";
import { actions } from "../widgets.js";
import { routeButton } from "./pages.js";
import { linkOut, note, panel, preference } from "./parts.js";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)\b/;

/**
 * @param {Draft} draft
 * @param {boolean} printable
 */
export function paperPanel(draft, printable) {
  const { game } = draft;
  if (!printable) {
    const href = t("ui.credit.url", {}, game);
    const publisher = linkOut(t("workshop.print.publisher"), "globe", { href });
    return panel("print", note(t("workshop.print.none")), actions(publisher));
  }
  const papers = worded(["a4", "letter"], "workshop.print.paper.");
  const languages = worded([...CHOICES.language], "ui.setting.language.is_");
  const localPaper = LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4";
  const fields = h("div");
  const open = routeButton(t("workshop.print.open"), "printer", { look: "gold" });
  const named = namedRules(game);
  /** Which named rules to print in place of the draft's, if any. It lasts until the next edit. */
  let instead = -1;

  function rulesChoice() {
    /** @type {[number, string][]} */
    const choices = named.map(({ marked }, place) => [place, marked]);
    choices.unshift([-1, t("workshop.print.rules.own")]);
    const label = t("workshop.print.rules");
    return { key: "print.rules", label, choices, value: instead, change: printNamed, menu: true };
  }

  /** @param {number} place */
  function printNamed(place) {
    instead = place;
    draw();
  }

  function draw() {
    const paper = preference("print.paper", papers, draw, localPaper);
    const lang = preference("print.lang", languages, draw, settings.language);
    const backs = preference("print.backs", onOrOff(), draw);
    const rules = named.length > 0 && choiceField(rulesChoice());
    fill(fields, rules, choiceField(paper), choiceField(lang), choiceField(backs));
    const how = { paper: paper.value, lang: lang.value, backs: backs.value };
    open.leadTo(draft.address("print", how, named[instead]?.options));
  }

  draft.follow(() => printNamed(-1));
  return panel("print", note(t("workshop.print.about")), fields, actions(open.element));
}

/**
 * @param {string[]} values
 * @param {string} prefix of their words' keys
 * @returns {[string, string][]}
 */
function worded(values, prefix) {
  return values.map((value) => [value, t(prefix + value)]);
}
