/** A table's settings, as controls for whoever sets it up and as words for everyone else. */

/** @import { Choice } from "../forms.js" */
/** @import { TableSettings } from "../types.js" */
import { h } from "../../kit/dom.js";
import { hasWord, t } from "../../kit/words.js";
import { catalogue, usualOptions } from "../catalogue.js";
import { choiceField, onOrOff, same } from "../forms.js";
import { namesOf } from "../seats.js";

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
 * @param {(option: Record<string, unknown>) => unknown} [changeOption] takes only the one option
 * @returns {Setting[]}
 */
export function gameSettings(
  game,
  settings,
  change,
  changeOption = (option) => change({ options: { ...settings.options, ...option } }),
) {
  const { options: schema } = catalogue.games[game];
  const usual = usualOptions(game);
  const options = { ...usual, ...settings.options };
  const words = (/** @type {string} */ key) => ({
    key,
    label: t(key, {}, game),
    help: hasWord(`${key}.help`, game) ? t(`${key}.help`, {}, game) : undefined,
  });
  /** @type {Setting[]} */
  const all = Object.entries(schema.properties)
    .filter(([, { variant }]) => !variant)
    .map(([name, option]) => ({
      ...words(`ui.option.${name}`),
      choices: choicesOf(option, options[name], (word) => t(`ui.option.${name}.${word}`, {}, game)),
      usual: usual[name],
      value: options[name],
      change: (value) => changeOption({ [name]: value }),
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
    menu: true,
    usual: null,
    value: turn_seconds,
    change: (seconds) => change({ turn_seconds: seconds }),
  };
}

/**
 * @param {TableSettings} settings
 * @param {Change} change
 */
export function hintsChoice({ hints }, change) {
  return {
    key: "hints",
    label: t("ui.setup.hints"),
    help: t("ui.setup.hints.help"),
    choices: onOrOff(),
    value: hints,
    change: (/** @type {boolean} */ allowed) => change({ hints: allowed }),
  };
}

/**
 * @param {string} game
 * @param {number} value
 * @param {(players: number) => unknown} change
 * @returns {Choice<number>}
 */
export function playersChoice(game, value, change) {
  /** @type {[number, string][]} */
  const choices = catalogue.games[game].players.map((n) => [n, t("ui.setup.players.n", { n })]);
  return { key: "players", label: t("ui.setup.players"), choices, value, change };
}

/**
 * @param {string[]} names
 * @param {TableSettings} settings
 * @param {Change} change
 * @returns {Choice<number | null>}
 */
export function firstChoice(names, { first }, change) {
  return {
    key: "first",
    label: t("ui.setup.first"),
    choices: [[null, t("ui.setup.first.drawn")], ...names.entries()],
    menu: true,
    value: first,
    change: (seat) => change({ first: seat }),
  };
}

/**
 * Everything that a host may change in the lobby. Each sends only what it changes.
 * @param {import("../types.js").TableDocument} table
 * @param {(changes: object) => unknown} send
 * @returns {Choice<any>[]}
 */
export function lobbyChoices({ game, seats, settings }, send) {
  return [
    playersChoice(game, seats.length, (players) => send({ players })),
    firstChoice(namesOf(seats), settings, send),
    timerSetting(settings, send),
    hintsChoice(settings, send),
    ...gameSettings(game, settings, send, (option) => send({ change_options: option })),
  ];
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
 * Whatever differs from the usual game, whether hints may be had, and who is to start.
 * @param {import("../types.js").TableDocument} table
 */
export function houseRules({ game, status, seats, settings, hints }) {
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
  const first =
    settings.first === null ? t("ui.setup.first.drawn") : namesOf(seats)[settings.first];
  const starts = t("ui.labelled", { label: t("ui.setup.first"), value: first });
  const starting = status === "lobby" && h("li", { class: "chip" }, starts);
  return h("ul", { class: "chips" }, chips.length ? chips : usual, starting, hinting);
}
