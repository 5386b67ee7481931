/** The screen between two people who share a device. */

/** @import { GameEvent, View } from "../../../kit/types.js" */
/** @import { Stage } from "../stage.js" */
import { cardBack } from "../../../kit/card.js";
import { h } from "../../../kit/dom.js";
import { t } from "../../../kit/words.js";
import { knownTable, noteTable } from "../../device/store.js";
import { announce, button, deferred } from "../../widgets.js";
import { entryFor } from "../story.js";

/**
 * @param {string} id
 * @param {View} view what its seat has now seen
 */
export function noteLook(id, { seat, event_count }) {
  noteTable(id, { looked: { ...knownTable(id).looked, [String(seat)]: event_count } });
}

/**
 * Whether the last to look at this table here may have been someone else, whose seat has since
 * moved to another device. It is true only once.
 * @param {string} id
 * @param {number} seat
 */
export function wasShared(id, seat) {
  const lookers = Object.keys(knownTable(id).looked ?? {});
  if (lookers.length) noteTable(id, { looked: undefined });
  return lookers.some((looker) => Number(looker) !== seat);
}

/** @param {GameEvent} event */
function withoutSecret({ seen, ...event }) {
  return event;
}

/**
 * A seat's view as a spectator has it, for a screen that several people are looking at.
 * @param {View} view
 * @returns {View}
 */
export function publicView(view) {
  const events = view.events.map(withoutSecret);
  return { ...view, seat: null, mine: null, refusals: {}, previews: {}, events };
}

/**
 * Clear the table, and wait until a seat's player has the device.
 * @param {Stage} stage
 * @param {string} id
 * @param {number} seat
 * @param {GameEvent[]} history
 */
export async function cover(stage, id, seat, history) {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (!dialog.matches("[role=alertdialog]")) dialog.close();
  }
  stage.clear();
  const name = stage.badges.names[seat];
  // Everyone can read this screen, so each event is told without its secret.
  const news = history
    .slice(knownTable(id).looked?.[seat])
    .flatMap((event) => entryFor(withoutSecret(event), stage.audience) ?? []);
  const { promise, resolve } = deferred();
  // Enter, still held from the last move, must not lift the cover.
  const proceed = button(t("ui.cover.show", { name }), resolve, {
    look: "primary",
    "data-proceed": true,
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.repeat && event.preventDefault(),
  });
  const list = h("ol", { class: "story", tabindex: 0, "aria-label": t("ui.cover.news") }, news);
  const backs = [0, 1, 2].map(() => cardBack(stage.game));
  const element = h(
    "section",
    { class: "cover" },
    h("div", { class: "cover-fan", "aria-hidden": true }, backs),
    h("h2", null, t("ui.cover.pass", { name })),
    proceed,
    news.length > 0 && h("div", { class: "panel" }, h("h3", null, t("ui.cover.news")), list),
  );
  stage.main.append(element);
  list.scrollTo(0, list.scrollHeight);
  stage.release = resolve;
  stage.state = "cover";
  stage.status.say(t("ui.cover.status", { name }));
  announce(t("ui.cover.pass", { name }));
  proceed.focus();
  await promise;
  element.remove();
  stage.state = "animating";
}
