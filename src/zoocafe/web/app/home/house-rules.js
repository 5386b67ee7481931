/** A table's settings, as controls for whoever sets it up and as words for everyone else. */

/** @import { Choice } from "../forms.js" */
/** @import { TableSettings } from "../types.js" */
import { h } from "../../kit/dom.js";
import { hasWord, t } from "../../kit/words.js";
import { catalogue, usualOptions } from "../catalogue.js";
import { onOrOff } from "../forms.js";
import { namesOf } from "../people/seats.js";
import { changedOptions, namedAs, wordsFor } from "./options.js";

const TURN_SECONDS = [null, 30, 60, 120, 300];

/** @typedef {(changes: Partial<TableSettings>) => unknown} Change */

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
 * Playing from memory, if the game has a use for it.
 * @param {string} game
 * @param {TableSettings} settings
 * @param {Change} change
 * @returns {Choice<boolean>[]}
 */
export function memoryChoices(game, { memory: value }, change) {
  if (!hasWord("ui.memory", game)) return [];
  const words = wordsFor(game, "ui.memory");
  return [{ ...words, choices: onOrOff(), value, change: (memory) => change({ memory }) }];
}

/**
 * @param {TableSettings} settings
 * @param {Change} change
 * @returns {Choice<number | null>}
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
 * What a host may change in the lobby, beside the game's options. Each sends only what it changes.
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
    ...memoryChoices(game, settings, send),
  ];
}

/**
 * Whatever differs from the usual game, whether hints may be had, and who is to start.
 * @param {import("../types.js").TableDocument} table
 */
export function houseRules({ game, status, seats, settings, hints }) {
  const ignore = () => {};
  const named = namedAs(game, settings.options);
  const phrases = [
    ...(named ? [named.marked] : []),
    ...changedOptions(game, settings.options).map(({ phrase }) => phrase),
    ...[...memoryChoices(game, settings, ignore), timerSetting(settings, ignore)]
      .filter(({ value }) => value)
      .map(({ label, choices, value }) => {
        const reads = choices.find(([each]) => each === value)?.[1];
        return t("ui.labelled", { label, value: reads });
      }),
  ];
  const chips = phrases.map((phrase) => h("li", { class: "chip gold" }, phrase));
  const usual = h("li", { class: "chip" }, t("ui.setup.usual"));
  const allowed = { label: t("ui.setup.hints"), value: t(hints ? "ui.on" : "ui.off") };
  const hinting = h("li", { class: ["chip", settings.hints && "gold"] }, t("ui.labelled", allowed));
  const first =
    settings.first === null ? t("ui.setup.first.drawn") : namesOf(seats)[settings.first];
  const starts = t("ui.labelled", { label: t("ui.setup.first"), value: first });
  const starting = status === "lobby" && h("li", { class: "chip" }, starts);
  return h("ul", { class: "chips" }, chips.length ? chips : usual, starting, hinting);
}
