import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { remember } from "../device/store.js";
import { quickStart } from "../home/start.js";
import { button } from "../widgets.js";
import { levelToTry } from "./results.js";

/**
 * An invitation to the next level, when it is time.
 * @param {string} game
 */
export function nextLevel(game) {
  const advice = levelToTry(game);
  if (!advice) return null;
  const { level, outgrown, wins, games } = advice;
  const start = () => {
    remember("level", level);
    return quickStart(game);
  };
  return h(
    "div",
    { class: "callout" },
    h("p", null, t("ui.progress.outgrown", { level: outgrown, wins, games })),
    button(t("ui.progress.try", { level }), start, { look: "small", icon: "play" }),
  );
}
