/** @import { Child } from "../kit/dom.js" */
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { recall } from "./device/store.js";
import { attempt } from "./widgets.js";

const LONGEST_NAME = 20;

/**
 * @template T
 * @typedef {object} Choice
 * @property {string} key unique on its screen
 * @property {string} label
 * @property {string} [help]
 * @property {boolean} [menu] in a menu, however few the choices
 * @property {[T, string][]} choices each value, and how it reads
 * @property {T} value
 * @property {(value: T) => unknown} change
 */

/**
 * Whether two plain values are equal, whatever the order of their keys.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

/**
 * A label and its explanation, beside a control.
 * @param {{label: string, help?: string}} words
 * @param {Child} control
 */
export function field({ label, help }, control) {
  const note = help ? h("small", { class: "muted" }, help) : null;
  return h("div", { class: "field" }, h("b", null, label), control, note);
}

/**
 * A row of radio buttons.
 * @template T
 * @param {Choice<T>} choice
 */
export function segments({ key, label, help, choices, value, change }) {
  const radios = choices.map(([each, text], place) => {
    const onchange = () => attempt(() => change(each));
    const props = { type: "radio", name: key, "data-key": `${key}-${place}`, onchange };
    return h("label", null, h("input", { ...props, checked: same(each, value) }), text);
  });
  const props = { role: "radiogroup", "aria-label": label, "aria-description": help };
  return h("div", { class: "segments", ...props }, radios);
}

/**
 * @template T
 * @param {Choice<T>} choice
 */
export function dropdown({ key, label, choices, value, change }) {
  const options = choices.map(([each, text]) => h("option", { selected: same(each, value) }, text));
  const onchange = () => attempt(() => change(choices[select.selectedIndex][0]));
  const select = h("select", { "data-key": key, "aria-label": label, onchange }, options);
  return select;
}

/**
 * A labelled choice: all in sight if there are few, otherwise in a menu.
 * @template T
 * @param {Choice<T>} choice
 */
export function choiceField(choice) {
  return field(
    choice,
    choice.menu || choice.choices.length > 5 ? dropdown(choice) : segments(choice),
  );
}

/** @returns {[boolean, string][]} */
export function onOrOff() {
  return [
    [true, t("ui.on")],
    [false, t("ui.off")],
  ];
}

/** @param {import("../kit/dom.js").Props} [props] */
export function nameInput(props) {
  return h("input", {
    type: "text",
    name: "name",
    autocomplete: "nickname",
    maxlength: LONGEST_NAME,
    value: recall("name"),
    placeholder: t("ui.name"),
    "aria-label": t("ui.name"),
    ...props,
  });
}

/**
 * A form that is sent once at a time, by its button or by Enter.
 * @param {string} className
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(className, submit, ...children) {
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    await attempt(submit);
    element.removeAttribute("aria-busy");
  };
  const element = h("form", { class: className, onsubmit }, ...children);
  return element;
}

/** @param {string} label */
export function submitButton(label) {
  return h("button", { class: "button primary", "data-key": "submit" }, label);
}
