/** The host's controls, which are changed in place: drawing one again would close its open menu. */

/** @import { Choice } from "../forms.js" */
import { same } from "../forms.js";

/**
 * Show a choice in a control that has the same values on offer.
 * @param {HTMLElement} element
 * @param {Choice<any>} choice
 */
function show(element, { choices, value }) {
  for (const [place, item] of [...element.querySelectorAll("option, input")].entries()) {
    const [each, text] = choices[place];
    const chosen = same(each, value);
    if (item instanceof HTMLInputElement) item.checked = chosen;
    if (!(item instanceof HTMLOptionElement)) continue;
    if (item.textContent !== text) item.textContent = text;
    if (chosen && !item.selected) item.selected = true;
  }
}

/**
 * Controls that show what the table has, except while a change of theirs is on its way.
 * @param {(choice: Choice<any>) => HTMLElement} build
 * @returns {(choice: Choice<any>) => HTMLElement} brings a key's control up to date, and gives it
 */
export function liveControls(build) {
  /** @type {Map<string, {element: HTMLElement, choice: Choice<any>, sending: number}>} */
  const controls = new Map();
  const valuesOf = (/** @type {Choice<any>} */ { choices }) => choices.map(([value]) => value);

  /** @param {Choice<any>} choice */
  function make(choice) {
    /** @param {unknown} value */
    async function change(value) {
      const before = control.choice;
      let accepted = false;
      control.sending++;
      try {
        await before.change(value);
        accepted = true;
      } finally {
        // The HTTP answer may beat the socket's update. Wait for that, or the old value flashes.
        const awaited = accepted && control.choice === before;
        if (--control.sending === 0 && !awaited) show(control.element, control.choice);
      }
    }
    const control = { element: build({ ...choice, change }), choice, sending: 0 };
    return control;
  }

  return (choice) => {
    const old = controls.get(choice.key);
    const control = old && same(valuesOf(old.choice), valuesOf(choice)) ? old : make(choice);
    if (control !== old) old?.element.replaceWith(control.element);
    controls.set(choice.key, control);
    control.choice = choice;
    if (!control.sending) show(control.element, choice);
    return control.element;
  };
}
