/** Days of the player's own calendar, written as "2027-01-31". */

import { settings } from "../../kit/settings.js";
import { serverTime } from "../api.js";

const DAY_MS = 24 * 60 * 60 * 1000;

export function today() {
  const now = new Date(serverTime());
  return dayAt(now.getTime() - now.getTimezoneOffset() * 60_000);
}

/**
 * @param {string} day
 * @param {number} count
 */
export function daysAfter(day, count) {
  return dayAt(Date.parse(day) + count * DAY_MS);
}

/** @param {string} text */
export function isDay(text) {
  return !Number.isNaN(Date.parse(text)) && daysAfter(text, 0) === text;
}

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function dayName(day, parts) {
  return new Date(day).toLocaleDateString(settings.language, { ...parts, timeZone: "UTC" });
}

/**
 * A day is reckoned as its midnight in UTC, where no clock ever changes.
 * @param {number} time
 */
function dayAt(time) {
  return new Date(time).toISOString().slice(0, 10);
}
