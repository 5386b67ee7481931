/** The guided first game. Each tip waits for its moment. */

import { advice, after, deciding, tipsOf } from "../../kit/lesson.js";
import { splitCard } from "../../kit/words.js";

/** @import { Lesson, Moment } from "../../kit/types.js" */

/** A deal with a strong hand, in which you get the café that you ask for and two others clash. */
const DEAL = 210;
const DEALT = "sakura5 orange1 orange5 sogen5 sogen6 angel5 angel6";
const YOU = 0;
const FREE_CAFE = ".cafe-shop[data-spot=free]";
const HOLDING = ["cafe_taken", "cafe_claimed"];
const LOW = 2;
const COUNTER = ".cafe-counter, .cafe-heading";
const HAND = ".cafe-hands .hand-card";

/** @param {Moment} moment */
function holdsCardsAfterATrade({ view, legalMoves }) {
  const choosing = ["offer", "reply", "bid"].includes(view.phase) && Boolean(legalMoves?.length);
  return choosing && view.table.trades.length > 0;
}

/** @type {Lesson} */
export const lesson = {
  deal: DEAL,
  first: YOU,
  tips: tipsOf([
    ["welcome", deciding("open"), ".cafe-shop"],
    ["open", deciding("open"), HAND],
    advice(DEALT, "open orange1"),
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
    ["skills", holdsCardsAfterATrade, HAND],
    ["bid", deciding("bid"), `${COUNTER}, ${HAND}`],
    ["owner", after("owner_settled"), COUNTER],
    ["assist", deciding("assist"), `${COUNTER}, ${HAND}`],
    ["score", after("cafe_scored"), COUNTER],
  ]),
};
