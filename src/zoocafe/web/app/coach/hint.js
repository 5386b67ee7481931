/** The hint: a sheet of good moves, each of which can be played with one press. */

/** @import { GameModule } from "../../kit/types.js" */
/** @import { Director } from "../table/director.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Visit } from "../table/visit.js" */
/** @import { Advice } from "../../wire.js" */
import { fill, h } from "../../kit/dom.js";
import { openSheet, whileOpen } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { Refusal, sleep } from "../api.js";
import { button, explain } from "../widgets.js";
import { adviceRow, smallPrint, whyBox } from "./advice.js";

const AGAIN_MS = 1000;

/**
 * @param {Visit} visit
 * @param {GameModule} module
 * @param {Stage} stage
 * @param {Director} director
 */
export async function openHint(visit, module, stage, director) {
  if (!stage.element.dataset.decision) return stage.status.note(t("ui.hint.wait"));
  const { feed } = director;
  const decision = feed?.latest?.decision;
  const thinking = h(
    "p",
    { class: "coach-wait" },
    h("span", { class: "progress" }),
    t("ui.hint.thinking"),
  );
  const body = h("div", { class: "hints", "aria-live": "polite" }, thinking);
  const sheet = openSheet(t("ui.hint"), body);
  const open = whileOpen(sheet);
  sheet.classList.add("hint");
  // The timer, or the same seat on another device, may make the move first.
  visit.follow(() => feed?.latest?.decision === decision || sheet.close(), open);

  /**
   * @param {Advice} advice
   * @param {number} rank
   */
  function row(advice, rank) {
    const id = `hint-${rank}`;
    const play = () => {
      sheet.close();
      void director.play(advice.move);
    };
    const props = { look: rank ? "small" : "primary small", "aria-describedby": id };
    const action = button(t("ui.hint.play"), play, props);
    const label = rank === 0 ? t("ui.hint.best") : advice.close ? t("coach.close") : undefined;
    const shown = adviceRow(
      advice,
      { module, audience: stage.audience },
      { label, good: !rank, action },
    );
    shown.querySelector(".advice-move")?.setAttribute("id", id);
    return shown;
  }

  while (!open.aborted) {
    try {
      const hint = await visit.ask("POST", "/hint", undefined, feed?.token);
      const [first, ...others] = hint.moves.map(row);
      const alike = others.length > 0 && h("p", { class: "why" }, t("why.all_close"));
      const why = whyBox(hint.explanation, stage.audience) ?? alike;
      if (!open.aborted) stage.pointer.show(hint.explanation);
      const notes = smallPrint("estimate", ...(hint.general ? ["general"] : []));
      return fill(body, first, why, others, notes);
    } catch (error) {
      // Retry only while the coach is still starting up.
      const busy = error instanceof Refusal && error.status === 503;
      if (!busy) return fill(body, h("p", { class: "coach-wait" }, explain(error)));
      await sleep(AGAIN_MS);
    }
  }
}
