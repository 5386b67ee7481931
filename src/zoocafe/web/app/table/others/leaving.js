/** The ways out of a started game: leaving it to a bot, and agreeing to abandon it. */

/** @import { Visit } from "../visit.js" */
import { h } from "../../../kit/dom.js";
import { whileOpen } from "../../../kit/sheet.js";
import { sound } from "../../../kit/sound.js";
import { t } from "../../../kit/words.js";
import { isPerson } from "../../people/seats.js";
import { actions, askFirst, button, livePart } from "../../widgets.js";
import { aboutSeats, mayReplace, ownSeats, standInButton } from "./stand-ins.js";

/**
 * The menu's buttons, for a device with a seat in a game under way.
 * @param {Visit} visit
 */
export function waysOut(visit) {
  const leave = () => {
    const help = visit.seats.length > 1 ? "ui.leave_game.help.shared" : "ui.leave_game.help";
    askInPlay(visit, "ui.leave_game", t(help), () => visit.leave());
  };
  const key = visit.online ? "ui.abandon.propose" : "ui.abandon";
  const abandon = () => askInPlay(visit, key, t(`${key}.help`), () => vote(visit, true));
  return actions(
    button(t(key), abandon, { look: "small", icon: "flag" }),
    button(t("ui.leave_game"), leave, { look: "small", icon: "leave" }),
  );
}

/**
 * A question that takes the menu's place, and goes if the game ends meanwhile.
 * @param {Visit} visit
 * @param {string} key of the words, which have a `title` and a `yes`
 * @param {string} help what will happen
 * @param {() => Promise<unknown>} act
 */
function askInPlay(visit, key, help, act) {
  for (const menu of document.querySelectorAll("dialog")) menu.close();
  const answer = { yes: t(`${key}.yes`), no: t("ui.keep_playing"), act };
  const sheet = askFirst(t(`${key}.title`), help, answer);
  visit.follow(() => visit.table.status === "playing" || sheet.close(), whileOpen(sheet));
}

/**
 * People who share a device vote together. One "no" clears every vote.
 * @param {Visit} visit
 * @param {boolean} agree
 */
async function vote(visit, agree) {
  for (const token of visit.tokens) {
    const { status } = await visit.ask("POST", "/abandon", { agree }, token);
    if (!agree || status === "abandoned") return;
  }
}

/**
 * Whether others want to abandon the game, and this device has yet to answer.
 * @param {Visit} visit
 */
export function owesVote(visit) {
  const proposed = visit.table.seats.some(
    (who, seat) => who.abandon && !visit.seats.includes(seat),
  );
  return proposed && ownSeats(visit, (who) => !who.abandon).length > 0;
}

/**
 * A proposal to abandon the game: who wants to, and who has yet to answer.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function abandonVote(visit, signal) {
  const part = livePart(h("div", { role: "alert" }));

  function card() {
    const { seats } = visit.table;
    const people = [...seats.keys()].filter((seat) => isPerson(seats[seat]));
    const agreed = people.filter((seat) => seats[seat].abandon);
    const awaited = people.filter((seat) => !seats[seat].abandon && !seats[seat].stand_in);
    const owed = owesVote(visit);
    const blocker = (/** @type {number} */ seat) =>
      h(
        "p",
        { class: "vote-blocker" },
        h("bdi", null, visit.audience.names[seat]),
        standInButton(visit, seat),
      );
    const answers = [
      button(t("ui.keep_playing"), () => vote(visit, false), { look: "small", "data-key": "no" }),
      owed &&
        button(t("ui.abandon.agree"), () => vote(visit, true), {
          look: "small primary",
          "data-key": "yes",
        }),
    ];
    return h(
      "div",
      { class: "request" },
      h(
        "b",
        null,
        aboutSeats(visit, agreed.length > 1 ? "ui.abandon.agreed" : "ui.abandon.wanted", agreed),
      ),
      h(
        "small",
        null,
        owed ? t("ui.abandon.meaning") : aboutSeats(visit, "ui.abandon.awaited", awaited),
      ),
      !owed && awaited.filter((seat) => mayReplace(visit, seat)).map(blocker),
      visit.seats.length > 0 && actions(answers),
    );
  }

  let owed = false;
  visit.follow(() => {
    const { seats, status } = visit.table;
    const open = status === "playing" && seats.some((who) => who.abandon);
    if (owesVote(visit) && !owed) sound("turn");
    owed = owesVote(visit);
    const state = seats.map(({ warning, ...who }) => [who, typeof warning]);
    part.update(open && state, () => open && card());
  }, signal);
  return part.element;
}
