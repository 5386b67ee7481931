/** A table's settings, as controls for whoever sets it up and as words for everyone else. */

/** @import { Choice } from "../forms.js" */
/** @import { TableSettings } from "../types.js" */
import { h } from "../../kit/dom.js";
import { hasWord, t } from "../../kit/words.js";
import { catalogue, usualOptions } from "../catalogue.js";
import { choiceField, dropdown, field, onOrOff, same } from "../forms.js";

const TURN_SECONDS = [null, 30, 60, 120, 300];

/** @typedef {(changes: Partial<TableSettings>) => unknown} Change */
/** @typedef {Choice<any> & {usual: unknown}} Setting */

/**
 * @param {string} game
 * @returns {TableSettings}
 */
export function usualSettings(game) {
  return {
    options: usualOptions(game),
    first: null,
    memory: false,
    hints: false,
    turn_seconds: null,
  };
}

/**
 * @param {any} schema one option's
 * @param {unknown} value
 * @param {(value: string) => string} named
 * @returns {[unknown, string][]}
 */
function choicesOf(schema, value, named) {
  if (schema.enum) return schema.enum.map((/** @type {string} */ value) => [value, named(value)]);
  if (schema.type === "boolean") return onOrOff();
  if (schema.type === "integer") {
    const values = Array.from({ length: schema.maximum - schema.minimum + 1 });
    return values.map((_, step) => [schema.minimum + step, String(schema.minimum + step)]);
  }
  /** @type {[unknown, string][]} */
  const tables = Object.entries(schema.named).map(([name, table]) => [table, named(name)]);
  const known = tables.some(([table]) => same(table, value));
  return known ? tables : [...tables, [value, t("ui.setup.custom")]];
}

/**
 * The game's own options, and playing from memory if the game has a use for it.
 * @param {string} game
 * @param {TableSettings} settings
 * @param {Change} change
 * @returns {Setting[]}
 */
export function gameSettings(game, settings, change) {
  const { options: schema } = catalogue.games[game];
  const usual = usualOptions(game);
  const options = { ...usual, ...settings.options };
  const words = (/** @type {string} */ key) => ({
    key,
    label: t(key, {}, game),
    help: hasWord(`${key}.help`, game) ? t(`${key}.help`, {}, game) : undefined,
  });
  /** @type {Setting[]} */
  const all = Object.entries(schema.properties).map(([name, option]) => ({
    ...words(`ui.option.${name}`),
    choices: choicesOf(option, options[name], (word) => t(`ui.option.${name}.${word}`, {}, game)),
    usual: usual[name],
    value: options[name],
    change: (value) => change({ options: { ...settings.options, [name]: value } }),
  }));
  if (!hasWord("ui.memory", game)) return all;
  const memory = { choices: onOrOff(), usual: false, value: settings.memory };
  return [...all, { ...words("ui.memory"), ...memory, change: (memory) => change({ memory }) }];
}

/**
 * @param {TableSettings} settings
 * @param {Change} change
 * @returns {Setting}
 */
function timerSetting({ turn_seconds }, change) {
  const reads = (/** @type {number | null} */ seconds) => {
    if (seconds === null) return t("ui.off");
    return seconds % 60 ? t("ui.seconds", { seconds }) : t("ui.minutes.n", { n: seconds / 60 });
  };
  return {
    key: "timer",
    label: t("ui.setup.timer"),
    help: t("ui.setup.timer.help"),
    choices: [...new Set([...TURN_SECONDS, turn_seconds])].map((each) => [each, reads(each)]),
    usual: null,
    value: turn_seconds,
    change: (seconds) => change({ turn_seconds: seconds }),
  };
}

/**
 * @param {TableSettings} settings
 * @param {Change} change
 */
export function hintsField({ hints }, change) {
  return choiceField({
    key: "hints",
    label: t("ui.setup.hints"),
    help: t("ui.setup.hints.help"),
    choices: onOrOff(),
    value: hints,
    change: (allowed) => change({ hints: allowed }),
  });
}

/**
 * @param {string} game
 * @param {number} value
 * @param {(players: number) => unknown} change
 */
export function playersField(game, value, change) {
  /** @type {[number, string][]} */
  const choices = catalogue.games[game].players.map((n) => [n, t("ui.setup.players.n", { n })]);
  return choiceField({ key: "players", label: t("ui.setup.players"), choices, value, change });
}

/**
 * @param {string[]} names
 * @param {TableSettings} settings
 * @param {Change} change
 */
export function firstField(names, { first }, change) {
  /** @type {Choice<number | null>} */
  const choice = {
    key: "first",
    label: t("ui.setup.first"),
    choices: [[null, t("ui.setup.first.drawn")], ...names.entries()],
    value: first,
    change: (seat) => change({ first: seat }),
  };
  return field(choice, dropdown(choice));
}

/**
 * @param {TableSettings} settings
 * @param {Change} change
 */
export function timerField(settings, change) {
  const timer = timerSetting(settings, change);
  return field(timer, dropdown(timer));
}

/**
 * @param {string} game
 * @param {TableSettings} settings
 * @param {Change} change
 */
export function optionFields(game, settings, change) {
  return gameSettings(game, settings, change).map(choiceField);
}

/**
 * Whatever differs from the usual game, and whether hints may be had.
 * @param {import("../types.js").TableDocument} table
 */
export function houseRules({ game, settings, hints }) {
  const ignore = () => {};
  const chips = [...gameSettings(game, settings, ignore), timerSetting(settings, ignore)]
    .filter(({ value, usual }) => !same(value, usual))
    .map(({ label, choices, value }) => {
      const reads = choices.find(([each]) => same(each, value))?.[1];
      return h("li", { class: "chip gold" }, t("ui.labelled", { label, value: reads }));
    });
  const usual = h("li", { class: "chip" }, t("ui.setup.usual"));
  const allowed = { label: t("ui.setup.hints"), value: t(hints ? "ui.on" : "ui.off") };
  const hinting = h("li", { class: ["chip", settings.hints && "gold"] }, t("ui.labelled", allowed));
  return h("ul", { class: "chips" }, chips.length ? chips : usual, hinting);
}
