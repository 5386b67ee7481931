/** The rules themselves: options, the game's own editor, and the rules file. */

/** @import { Editor, Options } from "../../kit/types.js" */
/** @import { Choice } from "../forms.js" */
import { fill, h, inTurn } from "../../kit/dom.js";
import { settings } from "../../kit/settings.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { catalogue, inFull, usualOptions } from "../catalogue.js";
import { fileOpener } from "../device/files.js";
import { same } from "../forms.js";
import { changedOptions, namedAs } from "../home/options.js";
import { optionsForm } from "../home/options-form.js";
import { go } from "../router.js";
import { actions, button, explain, toast } from "../widgets.js";
import { Draft } from "./draft.js";
import { routeButton } from "./pages.js";
import { panel } from "./parts.js";

/**
 * A game with a table among its options brings an editor for it.
 * @param {string} game
 * @returns {Promise<Editor | null>}
 */
export async function loadEditor(game) {
  const options = Object.values(catalogue.games[game].options.properties);
  return options.some(({ named }) => named)
    ? inTurn(() => import(`../../games/${game}/workshop/editor.js`))
    : null;
}

/**
 * How some rules differ from the standard ones, a chip for each difference.
 * @param {string} game
 * @param {Options} options
 * @param {Editor | null} editor
 */
export function differences(game, options, editor) {
  const phrases = changedOptions(game, options).flatMap(({ reads, phrase }) => {
    if (!editor || reads !== t("ui.setup.custom")) return phrase;
    const rows = editor.differences(options, usualOptions(game));
    return rows.map(([label, value]) => t("ui.labelled", { label, value }));
  });
  const named = namedAs(game, options);
  if (named) phrases.unshift(named.marked);
  const chips = phrases.map((text) => h("li", { class: "chip gold" }, text));
  const unchanged = h("li", { class: "chip" }, t("ui.setup.usual"));
  return h("ul", { class: "chips" }, chips.length ? chips : unchanged);
}

/**
 * A choice of named tables that also offers the designer's own latest one, and says so when a
 * named table takes its place.
 * @param {Draft} draft
 * @param {Choice<any>} choice
 * @returns {Choice<any>}
 */
function keepingCustom(draft, choice) {
  const name = choice.key.replace("ui.option.", "");
  const { named } = catalogue.games[draft.game].options.properties[name];
  const isCustom = (/** @type {unknown} */ table) =>
    named && table && !Object.values(named).some((each) => same(each, table));
  const custom = t("ui.setup.custom");
  if (isCustom(choice.value)) {
    const change = (/** @type {unknown} */ table) => {
      choice.change(table);
      toast(t("workshop.replaced", { label: choice.label, custom }));
    };
    return { ...choice, change };
  }
  const tables = draft.versions.map((options) => options[name]);
  const latest = tables.filter(isCustom).at(-1);
  return latest ? { ...choice, choices: [...choice.choices, [latest, custom]] } : choice;
}

/**
 * @param {Draft} draft
 * @param {Editor | null} editor
 * @param {AbortSignal} signal
 */
export function rulesPanel(draft, editor, signal) {
  const { game } = draft;
  const change = (/** @type {Options} */ changes) => draft.change({ ...draft.options, ...changes });
  const form = optionsForm(game, {
    change,
    replace: (options) => draft.change(options) && toast(t("workshop.named.done")),
    adapt: (choice) => keepingCustom(draft, choice),
  });
  const own = editor?.createEditor(catalogue.games[game].options, change);
  const trouble = h("p", { class: "workshop-trouble", role: "alert" });

  /** @param {File} file */
  async function open(file) {
    try {
      const read = await call("POST", `rules/${game}`, { body: file });
      fill(trouble);
      const changed = (read.game === game ? draft : new Draft(read.game)).change(read.options);
      if (read.game !== game) await go(`workshop/${read.game}`);
      toast(t(changed ? "workshop.file.opened" : "workshop.file.same", { name: file.name }));
    } catch (error) {
      fill(trouble, h("b", null, t("workshop.file.bad", { name: file.name })), explain(error));
      trouble.scrollIntoView({ block: "nearest" });
    }
  }

  const look = "small";
  const opener = fileOpener(t("workshop.file.open"), ".toml,.txt", open, signal, look);
  const download = `${game}-rules.toml`;
  const save = routeButton(t("workshop.file.save"), "download", { download, look });
  const undo = button(t("workshop.undo"), () => draft.undo(), { look, icon: "again" });
  const redo = button(t("workshop.redo"), () => draft.redo(), {
    look: `${look} workshop-redo`,
    icon: "again",
  });
  const backToStandard = () => draft.change(usualOptions(game)) && toast(t("workshop.reset.done"));
  const reset = button(t("workshop.reset"), backToStandard, { look });
  let shown = draft.options;
  draft.follow(() => {
    const { options } = draft;
    if (!same(options, shown)) fill(trouble); // Clear an error about the earlier rules.
    shown = options;
    form.show(options);
    own?.show(inFull(game, options));
    save.leadTo(draft.address("rules", { lang: settings.language }));
    undo.ariaDisabled = String(!draft.canUndo);
    redo.ariaDisabled = String(!draft.canRedo);
    reset.ariaDisabled = String(same(options, usualOptions(game)));
  });
  const tools = actions(undo, redo, opener, save.element, reset);
  return panel("rules", tools, trouble, form.named, form.ideas, form.plain, own?.element);
}
