/** Small charts. Each figure is written out too, so that no one has to read it from a bar. */

/** @import { Child } from "../../kit/dom.js" */
import { h, loadStyles } from "../../kit/dom.js";

await loadStyles(import.meta.url, "charts.css");

/**
 * @typedef {object} Bar
 * @property {Child} label
 * @property {number} length from 0 to 1
 * @property {Child} figure
 * @property {number} [tick] a length to compare it with
 * @property {boolean} [own] it stands out
 */

/** @param {Bar[]} rows */
export function bars(rows) {
  const row = (/** @type {Bar} */ { label, length, figure, tick, own }) =>
    h(
      "li",
      { class: own && "own" },
      h("b", null, label),
      h(
        "span",
        { class: "bar" },
        h("i", { style: { "--length": length } }),
        tick ? h("hr", { style: { "--length": tick }, "aria-hidden": true }) : null,
      ),
      h("span", null, figure),
    );
  return h("ul", { class: "bars" }, rows.map(row));
}

/** @param {{value: number, label: string}[]} values in order of time */
export function columns(values) {
  const most = Math.max(1, ...values.map(({ value }) => value));
  const column = (/** @type {{value: number, label: string}} */ { value, label }) =>
    h(
      "li",
      { title: label, style: { "--length": value / most } },
      h("small", { "aria-hidden": true }, value),
      h("i", { role: "img", "aria-label": label }),
    );
  return h("ol", { class: "columns" }, values.map(column));
}
