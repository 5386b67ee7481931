/** The way to the printed sheets, or to the publisher of a game that has none. */

/** @import { Draft } from "./draft.js" */
import { fill, h } from "../../kit/dom.js";
import { CHOICES, settings } from "../../kit/settings.js";
import { t } from "../../kit/words.js";
import { choiceField, onOrOff } from "../forms.js";
import { actions } from "../widgets.js";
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
  const open = linkOut(t("workshop.print.open"), "printer", {}, "gold");

  function draw() {
    const paper = preference("print.paper", papers, draw, localPaper);
    const lang = preference("print.lang", languages, draw, settings.language);
    const backs = preference("print.backs", onOrOff(), draw);
    fill(fields, choiceField(paper), choiceField(lang), choiceField(backs));
    open.href = draft.address("print", {
      paper: paper.value,
      lang: lang.value,
      backs: backs.value,
    });
  }

  draft.follow(draw);
  return panel("print", note(t("workshop.print.about")), fields, actions(open));
}

/**
 * @param {string[]} values
 * @param {string} prefix of their words' keys
 * @returns {[string, string][]}
 */
function worded(values, prefix) {
  return values.map((value) => [value, t(prefix + value)]);
}
