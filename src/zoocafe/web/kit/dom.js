/** Building elements. Text only ever becomes text nodes, so a player's name can't be markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/**
 * Attributes by name. `class` may be a list with gaps, `style` is an object of CSS properties,
 * and `onclick` and the like are listeners. False and null leave an attribute out, except that
 * `aria-` attributes spell out true and false.
 * @typedef {Record<string, any>} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props, ...children) {
  return dress(document.createElement(tag), props ?? {}, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export function svg(tag, props, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Props} props
 * @param {Child[]} children
 */
function dress(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value === false) continue;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name === "style") {
      for (const [key, part] of Object.entries(value)) element.style.setProperty(key, String(part));
    } else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Replace an element's children. Focus stays on whatever has the same `data-key` as before.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) ? focused?.getAttribute("data-key") : null;
  parent.replaceChildren(...nodes(children));
  const heir = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} What each part was last drawn from. */
const drawn = new WeakMap();

/**
 * Draw a part again only if what it shows has changed, since redrawing would close an open menu or
 * swallow a tap.
 * @param {Element} part
 * @param {unknown} source
 * @param {() => Child} draw
 */
export function refresh(part, source, draw) {
  const signature = JSON.stringify(source ?? null);
  if (drawn.get(part) === signature) return;
  drawn.set(part, signature);
  fill(part, draw());
}

/**
 * Add style sheets to the page, and wait until they apply.
 * @param {string} base the caller's `import.meta.url`
 * @param {string[]} files
 */
export function loadStyles(base, ...files) {
  const load = (/** @type {string} */ file) =>
    new Promise((onload, onerror) => {
      const href = new URL(file, base);
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
    });
  return Promise.all(files.map(load));
}

/** @type {Promise<unknown>} */
let imports = Promise.resolve();

/**
 * Run an `import()` once the earlier ones are done. If two overlap while a module awaits its styles,
 * Safari gives the second that module before it has run (WebKit bug 242740).
 * @template Module
 * @param {() => Promise<Module>} load
 */
export function inTurn(load) {
  const loaded = imports.then(load);
  imports = loaded.catch(() => {});
  return loaded;
}
