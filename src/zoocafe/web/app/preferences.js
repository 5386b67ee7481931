import { h } from "../kit/dom.js";
import { CHOICES, setSetting, settings } from "../kit/settings.js";
import { openSheet } from "../kit/sheet.js";
import { sound } from "../kit/sound.js";
import { t } from "../kit/words.js";
import { choiceField } from "./forms.js";
import { button, iconButton } from "./widgets.js";

/** @typedef {keyof typeof CHOICES} Name */

export function preferences() {
  const fields = /** @type {Name[]} */ (Object.keys(CHOICES)).map((name) =>
    choiceField({
      key: name,
      label: t(`ui.setting.${name}`),
      choices: CHOICES[name].map((value) => [value, t(`ui.setting.${name}.is_${value}`)]),
      value: settings[name],
      change(value) {
        setSetting(name, value);
        if (name === "mute") sound("turn");
      },
    }),
  );
  return h("div", { class: "preferences" }, fields);
}

export function openSettings() {
  openSheet(t("ui.settings"), preferences());
}

export function settingsButton() {
  return iconButton("settings", t("ui.settings"), openSettings);
}

/** Written in the other language, so that someone who can't read this one will find it. */
export function languageButton() {
  const other = settings.language === "en" ? "ja" : "en";
  const label = t(`ui.setting.language.is_${other}`);
  const props = { look: "quiet small", lang: other, "data-key": "language" };
  return button(label, () => setSetting("language", other), { icon: "globe", ...props });
}
