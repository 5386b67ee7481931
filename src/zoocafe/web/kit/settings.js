/** The player's own preferences, kept in this browser. */

/**
 * @typedef {object} Settings
 * @property {"en" | "ja"} language
 * @property {"auto" | "light" | "dark"} theme
 * @property {"slow" | "normal" | "fast" | "instant"} speed
 * @property {boolean} mute
 */

const STORE = "zoocafe.settings";

/** @type {{[Name in keyof Settings]: Settings[Name][]}} */
export const CHOICES = {
  language: ["en", "ja"],
  theme: ["auto", "light", "dark"],
  speed: ["slow", "normal", "fast", "instant"],
  mute: [false, true],
};

/** @type {Set<(name: keyof Settings) => void>} */
const listeners = new Set();
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
/** Only what the player chose is kept, so the rest goes on following the browser. */
const chosen = stored();

/** @type {Readonly<Settings>} */
export const settings = {
  language: navigator.languages.find((tag) => /^(en|ja)\b/.test(tag))?.startsWith("ja")
    ? "ja"
    : "en",
  theme: "auto",
  speed: "normal",
  mute: false,
  ...chosen,
};

/** @returns {Partial<Settings>} */
function stored() {
  try {
    const saved = JSON.parse(localStorage.getItem(STORE) ?? "{}");
    const valid = Object.entries(CHOICES).filter(([name, all]) =>
      all.some((choice) => choice === saved[name]),
    );
    return Object.fromEntries(valid.map(([name]) => [name, saved[name]]));
  } catch {
    return {};
  }
}

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function setSetting(name, value) {
  chosen[name] = value;
  Object.assign(settings, chosen);
  try {
    localStorage.setItem(STORE, JSON.stringify(chosen));
  } catch {
    // Where the browser forbids storage, the choice lasts until the page is closed.
  }
  applyTheme();
  for (const listener of listeners) listener(name);
}

/** @param {(name: keyof Settings) => void} listener */
export function onSetting(listener) {
  listeners.add(listener);
}

function applyTheme() {
  const automatic = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = settings.theme === "auto" ? automatic : settings.theme;
}

prefersDark.addEventListener("change", applyTheme);
applyTheme();
