/** What the workshop's panels have in common. */

/** @import { Child } from "../../kit/dom.js" */
/** @import { Choice } from "../forms.js" */
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { recall, remember } from "../device/store.js";
import { glyph } from "../icons.js";

/**
 * @param {string} name
 * @param {Child[]} children
 */
export function panel(name, ...children) {
  const heading = h("h2", { id: `workshop-${name}` }, t(`workshop.${name}`));
  const props = { class: `panel workshop-step workshop-${name}`, "aria-labelledby": heading.id };
  return h("section", props, heading, ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return h("p", { class: "workshop-note" }, ...children);
}

/**
 * A choice that this browser remembers, for as long as it is still on offer.
 * @template T
 * @param {string} name
 * @param {[T, string][]} choices
 * @param {() => void} changed
 * @param {T} [usual] else the first
 * @returns {Choice<T>}
 */
export function preference(name, choices, changed, usual = choices[0][0]) {
  const key = `workshop.${name}`;
  const [value] = choices.find(([each]) => each === recall(key)) ?? [usual];
  const change = (/** @type {T} */ chosen) => {
    remember(key, chosen);
    changed();
  };
  return { key, label: t(key), choices, value, change };
}

/**
 * A link that looks like a button, and saves a file or else opens a new tab.
 * @param {string} label
 * @param {import("../icons.js").GlyphName} icon
 * @param {{href?: string, download?: string}} props
 * @param {string} [look]
 */
export function linkOut(label, icon, props, look) {
  const tab = props.download ? null : { target: "_blank", rel: "noreferrer" };
  const all = { class: ["button", look], "data-key": label, ...tab, ...props };
  return h("a", all, glyph(icon), label);
}
