/** @import { Child, Props } from "../kit/dom.js" */
/** @import { GlyphName } from "./icons.js" */
import { picture } from "../kit/card.js";
import { fill, h, refresh } from "../kit/dom.js";
import { openSheet, topSheet } from "../kit/sheet.js";
import { sentence, t } from "../kit/words.js";
import { Refusal } from "./api.js";
import { glyph } from "./icons.js";

const TOAST_MS = 6000;
const ANNOUNCED_MS = 10_000;

/**
 * A button that ignores further presses until its action ends, and reports a refusal.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Props & {look?: string, icon?: GlyphName}} [props] `look` adds classes
 */
export function button(label, act, { look, icon, ...props } = {}) {
  const onclick = async () => {
    if (element.matches("[aria-busy], [aria-disabled=true]")) return;
    element.setAttribute("aria-busy", "true");
    await attempt(act);
    element.removeAttribute("aria-busy");
  };
  const all = { type: "button", class: ["button", look], onclick, ...props };
  const element = h("button", all, icon && glyph(icon), label);
  return element;
}

/**
 * @param {GlyphName} icon
 * @param {string} label
 * @param {() => unknown} act
 * @param {Props} [props]
 */
export function iconButton(icon, label, act, props) {
  const named = { "aria-label": label, title: label, "data-key": icon };
  return button(null, act, { look: "quiet round", icon, ...named, ...props });
}

/**
 * A link that looks like a button.
 * @param {Child} label
 * @param {string} path
 * @param {Props & {look?: string, icon?: GlyphName}} [props]
 */
export function link(label, path, { look, icon, ...props } = {}) {
  const all = { class: ["button", look], href: `#/${path}`, ...props };
  return h("a", all, icon && glyph(icon), label);
}

export function homeLink() {
  const label = t("ui.home");
  return link(null, "", { look: "quiet round", icon: "home", "aria-label": label, title: label });
}

/** @param {() => unknown} act */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    // An action that was given up by leaving its screen has not failed.
    if (!(error instanceof DOMException && error.name === "AbortError")) toast(explain(error));
  }
}

/**
 * Ask before something that can't be undone. The sheet stays if the action fails.
 * @param {string} title
 * @param {string} consequence
 * @param {{yes: string, no?: string, act: () => unknown}} answer
 */
export function askFirst(title, consequence, { yes, no = t("ui.cancel"), act }) {
  const agree = async () => {
    await act();
    sheet.close();
  };
  const sheet = openSheet(
    title,
    h("p", null, consequence),
    actions(
      button(no, () => sheet.close(), { autofocus: true }),
      button(yes, agree, { look: "primary" }),
    ),
  );
  return sheet;
}

/**
 * A refusal's message as a whole sentence.
 * @param {import("../kit/types.js").Message} said
 */
export function reasonOf(said) {
  const text = sentence(said);
  return /[.?!。？！]$/.test(text) ? text : text + t("ui.full_stop");
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) return reasonOf(error.said);
  console.error(error);
  return t("ui.error.unexpected");
}

/**
 * A passing note, above any open sheet.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("p", { class: "toast", role: "alert" }, text);
  (topSheet() ?? document.body).append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/**
 * Tell a screen reader.
 * @param {string[]} lines
 */
export function announce(...lines) {
  const said = lines.map((line) => h("p", null, line));
  document.getElementById("announcer")?.append(...said);
  for (const line of said) setTimeout(() => line.remove(), ANNOUNCED_MS);
}

export function forgetAnnouncements() {
  document.getElementById("announcer")?.replaceChildren();
}

/**
 * Put a new screen in the page, and focus its heading.
 * @param {HTMLElement} root
 * @param {string} title
 * @param {Child[]} children
 */
export function mount(root, title, ...children) {
  const place = root.contains(document.activeElement) && document.activeElement;
  fill(root, ...children);
  setTitle(title);
  scrollTo(0, 0);
  if (!place || !root.contains(document.activeElement)) focusHeading(root.querySelector("h1"));
}

/** @param {HTMLElement | null} heading */
export function focusHeading(heading) {
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/** @param {string} title */
export function setTitle(title) {
  document.title = [title, "zoocafe"].filter(Boolean).join(" · ");
}

/**
 * A screen with one thing to say.
 * @param {HTMLElement} root
 * @param {string} title
 * @param {Child} body
 * @param {{busy?: boolean}} [mood]
 */
export function showNotice(root, title, body, { busy = false } = {}) {
  const mascot = picture("logo", busy ? "mascot bobbing" : "mascot");
  mount(root, title, h("main", { class: "notice" }, mascot, h("h1", null, title), body));
}

/**
 * @param {HTMLElement} root
 * @param {string} why
 */
export function showTrouble(root, why) {
  const home = link(t("ui.home"), "", { look: "primary", icon: "home" });
  const again = button(t("ui.error.again"), () => location.reload(), { icon: "again" });
  showNotice(root, t("ui.error.title"), [h("p", null, why), actions(home, again)]);
  root.firstElementChild?.classList.add("trouble");
}

/**
 * An element whose children keep in step with some data.
 * @param {HTMLElement} element
 */
export function livePart(element) {
  /** @type {(data: unknown, draw: () => Child) => void} */
  const update = (data, draw) => refresh(element, data, draw);
  return { element, update };
}

/** @param {Child[]} children */
export function actions(...children) {
  return h("div", { class: "actions" }, ...children);
}

/** A promise with its `resolve`, for waiting until a button is pressed. */
export function deferred() {
  let resolve = () => {};
  /** @type {Promise<void>} */
  const promise = new Promise((keep) => {
    resolve = () => keep();
  });
  return { promise, resolve };
}
