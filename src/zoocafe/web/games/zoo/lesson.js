/** The guided first game: one round against two gentle bots. Each tip waits for its moment. */

import { after, deciding, tipsOf } from "../../kit/lesson.js";

/** @import { Lesson } from "../../kit/types.js" */
/** @import { ZooView } from "./scene.js" */

/** A deal that brings following, migration, a new trump and a column worth locking early on. */
const DEAL = 421;
const WORTH_LOCKING = 8;
const LAST_TRICKS = 3;

/** @param {string} prompt */
function asked(prompt) {
  return deciding("play", (view) => view.prompt.key === `prompt.${prompt}`);
}

/** @param {ZooView} view */
function canPlayTrump({ mine, previews, table }) {
  return table.tricks_played > 0 && Boolean(mine?.trumps.some((card) => previews[`play ${card}`]));
}

/**
 * When a column is worth a lock; or by half way, with any column, so that nobody misses the rule.
 * @param {ZooView} view
 */
function shouldThinkOfLocking({ table, seat, previews }) {
  const enough = table.tricks_played < table.tricks / 2 ? WORTH_LOCKING : 0;
  return table.zoos[seat ?? 0].columns.some(
    ({ species, points }) => previews[`lock ${species}`] && (points ?? 0) >= enough,
  );
}

const tips = tipsOf([
  ["discard", deciding("discard"), ".zoo-ex-frame"],
  ["worth", after("discards_shown"), ".zoo-ex-frame"],
  ["trump", after("trump_set"), ".zoo-banner"],
  ["follow", deciding("play"), ".zoo-place"],
  ["lead", asked("lead"), ".zoo-hands"],
  ["void", asked("void"), ".zoo-hands"],
  ["own_trump", deciding("play", canPlayTrump), ".hand-card:not(.refused) .trump"],
  ["later", after("trick_won", ({ reason }) => reason.startsWith("later")), ".zoo-spot.winning"],
  ["zoo", after("trick_won"), ".zoo-zoo.active"],
  ["house", deciding("house"), ".zoo-planner"],
  ["migration", after("column_moved", ({ to }) => to !== null), ".zoo-park"],
  ["extinct", after("went_extinct"), ".zoo-ex-frame"],
  ["new_trump", after("trump_changed"), ".zoo-banner"],
  ["lock", deciding("play", shouldThinkOfLocking), ".zoo-lock"],
  ["turned_away", after("turned_away"), ".zoo-park"],
  [
    "ending",
    deciding("play", ({ table }) => table.tricks - table.tricks_played === LAST_TRICKS),
    ".zoo-zoo.yours",
  ],
]);

/** @type {Lesson} */
export const lesson = {
  table: { seats: ["open", "novice", "novice"], options: { rounds: 1 }, first: 1, lesson: DEAL },
  tips,
};
