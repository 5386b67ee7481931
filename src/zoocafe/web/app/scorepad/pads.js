/** The score pads that this browser keeps, one under each key. docs/playing.md has the format. */

import { catalogue } from "../catalogue.js";
import { keysUnder, recall, remember } from "../device/store.js";

export const GAME = "zoo";
const PREFIX = "scorepad.";
const VERSION = 1;

/** @typedef {Record<string, number>} Counts by species */
/** @typedef {{ex: Counts, zoos: Counts[], locks: number[]}} Round */

/**
 * @typedef {object} Pad
 * @property {number} version
 * @property {number} when it was begun
 * @property {string[]} names in seat order
 * @property {number} first
 * @property {Record<string, any>} options
 * @property {Round[]} rounds all that has been entered, scored or not
 * @property {number} scored how many of the rounds count; the next is the one being entered
 */

/** @param {any} counts */
function isCounts(counts) {
  return counts?.constructor === Object && Object.values(counts).every(Number.isInteger);
}

/**
 * Whether it can be drawn. It may have come from a file, and the engine checks the rest.
 * @param {any} pad
 */
function isSound({ version, when, names, options, rounds, scored }) {
  const isRound = (/** @type {any} */ round) =>
    isCounts(round?.ex) &&
    Array.isArray(round.zoos) &&
    round.zoos.length === names.length &&
    round.zoos.every(isCounts) &&
    Array.isArray(round.locks);
  return (
    version === VERSION &&
    Number.isFinite(new Date(when).getTime()) &&
    Array.isArray(names) &&
    names.every((name) => typeof name === "string") &&
    catalogue.games[GAME].players.includes(names.length) &&
    options?.constructor === Object &&
    Array.isArray(rounds) &&
    rounds.every(isRound) &&
    Number.isInteger(scored) &&
    scored >= 0 &&
    scored <= rounds.length
  );
}

/**
 * @param {string} id
 * @returns {Pad | "missing" | "newer" | "damaged"}
 */
export function readPad(id) {
  const pad = recall(PREFIX + id);
  if (!pad) return "missing";
  if (pad.version > VERSION) return "newer";
  return isSound(pad) ? pad : "damaged";
}

/**
 * @param {string} id
 * @param {Pad | null} pad null forgets it
 */
export function keepPad(id, pad) {
  remember(PREFIX + id, pad);
}

/**
 * @param {Pick<Pad, "names" | "first" | "options">} table
 * @returns {string} its id
 */
export function newPad({ names, first, options }) {
  const when = Date.now();
  keepPad(String(when), { version: VERSION, when, names, first, options, rounds: [], scored: 0 });
  return String(when);
}

/** Those that can be opened, the latest first. */
export function allPads() {
  return keysUnder(PREFIX)
    .flatMap((id) => {
      const pad = readPad(id);
      return typeof pad === "string" ? [] : { id, pad };
    })
    .sort((one, other) => other.pad.when - one.pad.when);
}
