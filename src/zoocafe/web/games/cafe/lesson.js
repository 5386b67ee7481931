/** The guided first game, against two gentle bots. Each tip waits for its moment. */

import { after, deciding, tipsOf } from "../../kit/lesson.js";
import { splitCard } from "../../kit/words.js";

/** @import { Lesson } from "../../kit/types.js" */

/** A deal with a strong, varied hand, whose first gift is taken and whose Free Café fills up. */
const DEAL = 393;
const YOU = 0;
const FREE_CAFE = ".cafe-shop[data-spot=free]";
const HOLDING = ["cafe_taken", "cafe_claimed"];
const LOW = 2;
const COUNTER = ".cafe-counter, .cafe-heading";
const HAND = ".cafe-hands .hand-card";

/** @type {Lesson} */
export const lesson = {
  table: { seats: ["open", "novice", "novice"], options: {}, first: YOU, lesson: DEAL },
  tips: tipsOf([
    ["welcome", deciding("open"), ".cafe-shop"],
    ["open", deciding("open"), HAND],
    [
      "holder",
      ({ event }) => event?.seat === YOU && HOLDING.includes(event.type),
      ".cafe-shop.yours",
    ],
    ["outbid", after("outbid"), COUNTER],
    ["claim", deciding("claim"), ".cafe-options"],
    ["free", after("free_cafe"), FREE_CAFE],
    ["offer", deciding("offer"), `${COUNTER}, ${HAND}`],
    ["answer", deciding("answer"), `${COUNTER}, .cafe-buttons`],
    [
      "accepted",
      after("gift_accepted", ({ seat, partner }) => seat === YOU || partner === YOU),
      ".cafe-shop.yours",
    ],
    ["onlooker", after("offered", ({ seen }) => !seen), COUNTER],
    ["reply", deciding("reply"), `${COUNTER}, ${HAND}`],
    [
      "low",
      deciding("answer", ({ mine }) => splitCard(mine.got).number <= LOW),
      `${COUNTER}, .cafe-buttons`,
    ],
    ["refused", after("gift_refused"), FREE_CAFE],
    ["skills", deciding("offer", ({ table }) => table.trades.length > 0), HAND],
    ["bid", deciding("bid"), `${COUNTER}, ${HAND}`],
    ["owner", after("owner_settled"), COUNTER],
    ["assist", deciding("assist"), `${COUNTER}, ${HAND}`],
    ["score", after("cafe_scored"), COUNTER],
  ]),
};
