/** `#/link/CODE`: a link that carries rules or a game. Opening one changes nothing here. */

/** @import { Carried } from "../../wire.js" */
/** @import { Screen } from "../types.js" */
import { h, inTurn } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { call, Refusal } from "../api.js";
import { actions, explain, link, showNotice } from "../widgets.js";

/** More than any code may have, and less than a request may. */
const MOST_SENT = 10_000;

/** @type {Record<string, (root: HTMLElement, signal: AbortSignal, carried: Carried, code: string) => unknown>} */
const KINDS = {
  async rules(root, signal, carried) {
    const { showSentRules } = await inTurn(() => import("../workshop/sent-rules.js"));
    await showSentRules(root, signal, carried);
  },
  async game(root, signal, carried) {
    const record = new Blob([`${JSON.stringify(carried.record)}\n`], { type: "application/json" });
    const watch = async () => {
      const { showRecord } = await inTurn(() => import("../replay/replay.js"));
      await showRecord(root, signal, { key: location.hash, record });
    };
    if (!carried.ratings) return watch();
    const { showSentRatings } = await inTurn(() => import("../workshop/sent-ratings.js"));
    await showSentRatings(root, signal, carried, { record, watch });
  },
  async challenge(root, signal, carried, code) {
    const { showChallenge } = await inTurn(() => import("../contests/challenge.js"));
    if (!signal.aborted) showChallenge(root, code, carried);
  },
};

/** @type {Screen} */
export async function showLink(root, signal, code = "") {
  showNotice(root, t("ui.link.opening"), null, { busy: true });
  /** @type {Carried} */
  let carried;
  try {
    carried = await call("POST", "links/open", { body: { code: code.slice(0, MOST_SENT) } });
  } catch (error) {
    if (signal.aborted || !(error instanceof Refusal) || error.passing) throw error;
    const home = link(t("ui.home"), "", { look: "primary", icon: "home" });
    return showNotice(root, t("ui.link.bad"), [h("p", null, explain(error)), actions(home)]);
  }
  if (!signal.aborted) await KINDS[carried.kind](root, signal, carried, code);
}
