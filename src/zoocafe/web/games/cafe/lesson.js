/** The guided first game, against two gentle bots. Each tip waits for its moment. */

import { after, deciding, tipsOf } from "../../kit/lesson.js";

/** @import { Lesson } from "../../kit/types.js" */

/** A deal with a strong, varied hand, whose first gift is taken and whose Free Café fills up. */
const DEAL = 393;
const YOU = 0;
const FREE_CAFE = ".cafe-shop[data-spot=free]";
const HAND = ".cafe-hands .hand-card";

/** @type {Lesson} */
export const lesson = {
  table: { seats: ["open", "novice", "novice"], options: {}, first: YOU, lesson: DEAL },
  tips: tipsOf([
    ["welcome", deciding("open"), ".cafe-shop"],
    ["open", deciding("open"), HAND],
    ["outbid", after("outbid"), ".cafe-counter"],
    ["claim", deciding("claim"), ".cafe-options"],
    ["free", after("free_cafe"), FREE_CAFE],
    ["offer", deciding("offer"), `.cafe-counter, ${HAND}`],
    ["answer", deciding("answer"), ".cafe-counter, .cafe-buttons"],
    [
      "accepted",
      after("gift_accepted", ({ seat, partner }) => seat === YOU || partner === YOU),
      ".cafe-shop.yours",
    ],
    ["onlooker", after("offered", ({ seen }) => !seen), ".cafe-counter"],
    ["reply", deciding("reply"), `.cafe-counter, ${HAND}`],
    ["refused", after("gift_refused"), FREE_CAFE],
    ["skills", deciding("offer", ({ table }) => table.trades.length > 0), HAND],
    ["bid", deciding("bid"), `.cafe-counter, ${HAND}`],
    ["owner", after("owner_settled"), ".cafe-counter"],
    ["assist", deciding("assist"), `.cafe-counter, ${HAND}`],
    ["score", after("cafe_scored"), ".cafe-counter"],
  ]),
};
