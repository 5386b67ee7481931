/** A game's own options, as choices and in words. Their words are under the game's `ui.option`. */

/** @import { Options } from "../../kit/types.js" */
/** @import { Choice } from "../forms.js" */
import { hasWord, t } from "../../kit/words.js";
import { catalogue, inFull, usualOptions } from "../catalogue.js";
import { onOrOff, same } from "../forms.js";

/**
 * A key's label, and its line of help if it has one.
 * @param {string} game
 * @param {string} key
 */
export function wordsFor(game, key) {
  const help = hasWord(`${key}.help`, game) ? t(`${key}.help`, {}, game) : undefined;
  return { key, label: t(key, {}, game), help };
}

/**
 * Every word, truth or number that an option takes.
 * @param {any} schema
 * @returns {(string | number | boolean)[]}
 */
function valuesOf(schema) {
  if (schema.anyOf) return schema.anyOf.flatMap(valuesOf);
  if (schema.type === "boolean") return onOrOff().map(([value]) => value);
  if (schema.type !== "integer") return schema.enum ?? [schema.const];
  const length = schema.maximum - schema.minimum + 1;
  return Array.from({ length }, (_, step) => schema.minimum + step);
}

/**
 * How a value reads. A number may have words of its own, or share its option's `n`.
 * @param {string} game
 * @param {string} name
 * @param {any} value
 * @returns {string}
 */
export function reading(game, name, value) {
  const key = `ui.option.${name}`;
  if (typeof value === "boolean") return t(value ? "ui.on" : "ui.off");
  if (Array.isArray(value)) {
    const pairs = value.map(([one, other]) => t(`${key}.pair`, { one, other }, game));
    return pairs.join(t("list.comma")) || t("ui.off");
  }
  if (value instanceof Object) {
    const tables = Object.entries(catalogue.games[game].options.properties[name].named);
    const [known] = tables.find(([, table]) => same(table, value)) ?? [];
    return known ? t(`${key}.${known}`, {}, game) : t("ui.setup.custom");
  }
  const worded = [`${key}.${value}`, `${key}.n`].find((each) => hasWord(each, game));
  return worded ? t(worded, { n: value }, game) : String(value);
}

/**
 * An option whose values can be listed. A table with no name is offered while it is the value.
 * @param {string} game
 * @param {string} name
 * @param {unknown} value
 * @param {(value: unknown) => unknown} change
 * @returns {Choice<any>}
 */
export function optionChoice(game, name, value, change) {
  const schema = catalogue.games[game].options.properties[name];
  const values = schema.named ? Object.values(schema.named) : valuesOf(schema);
  if (!values.some((each) => same(each, value))) values.push(value);
  /** @type {[unknown, string][]} */
  const choices = values.map((each) => [each, reading(game, name, each)]);
  return {
    ...wordsFor(game, `ui.option.${name}`),
    choices,
    value,
    change,
    menu: Boolean(schema.named),
  };
}

/**
 * The options that differ from the usual game's, each with a phrase that says what it is instead.
 * @param {string} game
 * @param {Options} options
 */
export function changedOptions(game, options) {
  const [these, usual] = [options, usualOptions(game)].map((each) => inFull(game, each));
  return Object.keys(usual)
    .filter((name) => !same(these[name], usual[name]))
    .map((name) => {
      const [label, reads] = [t(`ui.option.${name}`, {}, game), reading(game, name, these[name])];
      return { name, label, reads, phrase: t("ui.labelled", { label, value: reads }) };
    });
}

/**
 * What the other options do to this one, from the words under `ui.option.NAME.with.OTHER.VALUE`.
 * An empty list is the value "none".
 * @param {string} game
 * @param {string} name
 * @param {Options} options in full
 */
export function caveatsOn(game, name, options) {
  return Object.entries(options)
    .map(([other, value]) => `ui.option.${name}.with.${other}.${String(value) || "none"}`)
    .filter((key) => hasWord(key, game))
    .map((key) => t(key, {}, game));
}

/**
 * The game's named rules, each titled as our proposal.
 * @param {string} game
 */
export function namedRules(game) {
  return Object.entries(catalogue.games[game].named).map(([name, options]) => {
    const title = t(`rules.${name}`, {}, game);
    const about = t(`rules.${name}.about`, {}, game);
    return { options, title, marked: t("ui.setup.named.ours", { title }), about };
  });
}

/**
 * The named rules that some options are, if they are any.
 * @param {string} game
 * @param {Options} options
 */
export function namedAs(game, options) {
  return namedRules(game).find((named) => same(inFull(game, named.options), inFull(game, options)));
}
