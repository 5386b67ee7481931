/** Choosing how strong the bots are. */

/** @import { TableDocument } from "../types.js" */
import { h } from "../../kit/dom.js";
import { sentence, t } from "../../kit/words.js";
import { catalogue } from "../catalogue.js";
import { recall, remember } from "../device/store.js";
import { segments } from "../forms.js";
import { levelOf } from "../people/seats.js";

let groups = 0;

/** The level last chosen on this device; at first, the weakest. */
export function usualLevel() {
  const level = recall("level");
  return catalogue.levels.includes(level) ? level : catalogue.levels[0];
}

/**
 * Every level in sight, with a line on the one that is chosen.
 * @param {string | null} value null where the bots differ
 * @param {(level: string) => unknown} change
 */
export function levelField(value, change) {
  const about = h(
    "small",
    { class: "muted", "aria-live": "polite" },
    value && t(`level.about.${value}`),
  );
  const radios = segments({
    key: `level-${groups++}`,
    label: t("ui.level"),
    choices: catalogue.levels.map((level) => [level, t(`level.${level}`)]),
    value,
    change(level) {
      about.textContent = t(`level.about.${level}`);
      remember("level", level);
      return change(String(level));
    },
  });
  return h("div", { class: "field levels" }, h("b", null, t("ui.level")), radios, about);
}

/**
 * The bots for a seat's menu. One that was seated by other means stays on it.
 * @param {string | null} seated
 * @returns {[string, string][]}
 */
export function botChoices(seated) {
  return [...new Set([...catalogue.levels, ...(seated ? [seated] : [])])].map((bot) => [
    bot,
    levelOf(bot),
  ]);
}

/**
 * Who really plays for the bots that were not trained for a table's options.
 * @param {TableDocument} table
 */
export function untrainedNotes({ untrained }) {
  return [...new Set(untrained.map(({ message }) => sentence(message)))];
}
