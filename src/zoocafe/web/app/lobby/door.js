/** Meeting someone who comes to a table without a seat, or has just lost theirs. */

/** @import { Visit } from "../table/visit.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { keepInFront, openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { knownTable, noteTable } from "../device/store.js";
import { actions, button, link, reasonOf } from "../widgets.js";
import { openClaim } from "./claiming.js";

/**
 * Say why a seat was lost, and offer to watch or to ask for a seat back.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function askAtTheDoor(visit, signal) {
  const { claim, watching, ended } = knownTable(visit.id);
  const { status } = visit.table;
  if (visit.seats.length || signal.aborted) return;
  if (claim) return openClaim(visit);
  // The lobby and a game's result have their own ways to ask for a seat.
  if (status === "lobby" || (!ended && (watching || status !== "playing"))) return;
  const watch = () => {
    noteTable(visit.id, { watching: true, ended: undefined });
    sheet.close();
  };
  const reclaim = () => {
    noteTable(visit.id, { ended: undefined });
    sheet.close();
    openClaim(visit);
  };
  const stay = t(status === "playing" ? "ui.door.watch" : "ui.door.result");
  const why = ended?.values.why ?? ended;
  const forGood = ["server.ended.left", "server.ended.removed"].includes(why?.key);
  const sheet = openSheet(
    t(ended ? "ui.door.lost" : "ui.door"),
    h("p", null, ended ? reasonOf(ended) : t("ui.door.help")),
    actions(
      button([icon("eye"), stay], watch, { look: "primary", autofocus: true }),
      forGood ? link(t("ui.home"), "", { icon: "home" }) : button(t("ui.claim"), reclaim),
    ),
  );
  keepInFront(sheet);
}
