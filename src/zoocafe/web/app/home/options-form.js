/** The controls for a game's options, as a custom game, a lobby and the workshop all have them. */

/** @import { Options } from "../../kit/types.js" */
/** @import { Choice } from "../forms.js" */
import { fill, h, refresh } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { catalogue, inFull, inShort, usualOptions } from "../catalogue.js";
import { choiceField } from "../forms.js";
import { liveControls } from "../lobby/controls.js";
import { caveatsOn, changedOptions, namedRules, optionChoice, wordsFor } from "./options.js";
import { pairsField } from "./pairs.js";

/**
 * The form comes in parts, for its page to arrange: the choice of `named` rules, the `plain`
 * options, and the variants, folded under their `ideas`. Each control is made once and then only
 * given new values, so that no change closes an open menu or fold.
 * @param {string} game
 * @param {object} how
 * @param {(option: Options) => unknown} how.change takes one option
 * @param {(options: Options) => unknown} how.replace takes them all
 * @param {(choice: Choice<any>) => Choice<any>} [how.adapt] has the last word on each choice
 */
export function optionsForm(game, { change, replace, adapt = (choice) => choice }) {
  const { properties, ideas = {} } = catalogue.games[game].options;
  const control = liveControls(choiceField);
  const [named, plain] = [h("div", { class: "named-rules" }), h("div", { class: "plain-options" })];
  const folds = Object.entries(ideas).map(([idea, names]) => ideaFold(game, idea, names));

  const shows = Object.entries(properties).map(([name, schema]) => {
    const home = folds.find(({ names }) => names.includes(name))?.body ?? plain;
    const set = (/** @type {unknown} */ value) => change({ [name]: value });
    const pairs = schema.type === "array" && pairsField(game, name, schema, set);
    const caveat = h("small", { class: "caveat", role: "status" });
    return (/** @type {Options} */ options) => {
      const value = options[name];
      const field = pairs ? pairs(value) : control(adapt(optionChoice(game, name, value, set)));
      const caveats = caveatsOn(game, name, options);
      refresh(caveat, caveats, () => caveats);
      if (caveat.parentNode !== field) field.append(caveat);
      if (!field.parentNode) home.append(field);
    };
  });

  /** @param {Options} options */
  function show(options) {
    for (const each of shows) each(inFull(game, options));
    const changed = changedOptions(game, options);
    for (const { names, chips } of folds) {
      const own = changed.filter(({ name }) => names.includes(name));
      fill(
        chips,
        own.map(({ phrase }) => h("span", { class: "chip gold" }, phrase)),
      );
    }
    const choice = namedChoice(game, inShort(game, options), replace);
    const field = choice && control(choice);
    if (field && !field.parentNode) named.append(field);
  }

  const folded = h(
    "section",
    { class: "ideas", hidden: !folds.length },
    folds.length > 0 && [
      h("h3", null, t("ui.ideas", {}, game)),
      h("p", { class: "muted" }, t("ui.ideas.help", {}, game)),
      h("div", null, ...folds.map(({ element }) => element)),
    ],
  );
  return { named, plain, ideas: folded, show };
}

/**
 * A few variants under one heading, which also says which of them are in force.
 * @param {string} game
 * @param {string} idea
 * @param {string[]} names
 */
function ideaFold(game, idea, names) {
  const { key, label, help } = wordsFor(game, `ui.idea.${idea}`);
  const [chips, body] = [h("span", { class: "chips" }), h("div")];
  const summary = [h("b", null, label), h("small", { class: "muted" }, help), chips];
  const element = h(
    "details",
    { class: "idea", "data-idea": idea },
    h("summary", { "data-key": key }, summary),
    body,
  );
  return { element, names, chips, body };
}

/**
 * The standard rules, or any that go by a name. With other rules, none is chosen.
 * @param {string} game
 * @param {Options} value
 * @param {(options: Options) => unknown} change
 * @returns {Choice<Options> | null}
 */
function namedChoice(game, value, change) {
  const named = namedRules(game);
  if (!named.length) return null;
  /** @type {[Options, string][]} */
  const choices = named.map(({ options, title }) => [options, title]);
  choices.unshift([usualOptions(game), t("ui.setup.named.usual")]);
  const help = named.map(({ title, about }) => t("ui.labelled", { label: title, value: about }));
  return { key: "named", label: t("ui.setup.named"), help: help.join(" "), choices, value, change };
}
