/** The guided first game. Each tip waits for its moment. */

import { advice, after, deciding, tipsOf } from "../../kit/lesson.js";

/** @import { Lesson } from "../../kit/types.js" */
/** @import { ZooView } from "./scene.js" */

/** A kind deal that brings migration, locks and a new trump, and whose best discards lie together. */
const DEAL = 471;
const DEALT =
  "tapir7 panda3 panda4 panda5 panda7 panda8 hippo1 hippo10 " +
  "redpanda2 redpanda9 redpanda10 bear5 bear8 bear10 elephant4";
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

/** @param {ZooView} view */
function isLastTrick({ table, options }) {
  return table.round === options.rounds && table.tricks - table.tricks_played === 1;
}

const tips = tipsOf([
  ["discard", deciding("discard"), ".zoo-ex-frame"],
  advice(DEALT, "discard panda5 panda7 panda8"),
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
  ["locked", after("locked"), ".zoo-pen.locked"],
  ["turned_away", after("turned_away"), ".zoo-park"],
  [
    "ending",
    deciding("play", ({ table }) => table.tricks - table.tricks_played === LAST_TRICKS),
    ".zoo-zoo.yours",
  ],
  ["next_round", deciding("discard", ({ table }) => table.round > 1), ".zoo-park"],
  ["winning", deciding("play", isLastTrick), ".zoo-park"],
]);

/** @type {Lesson} */
export const lesson = { deal: DEAL, first: 1, tips };
