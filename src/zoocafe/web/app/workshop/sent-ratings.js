/** A game that came back in a link with its players' ratings. They are kept only when asked to. */

/** @import { Carried } from "../../wire.js" */
import { h, loadStyles } from "../../kit/dom.js";
import { loadWordsOf, t } from "../../kit/words.js";
import { call } from "../api.js";
import { coverOf, page, titleOf } from "../page.js";
import { ratingItem } from "../ratings/stars.js";
import { go } from "../router.js";
import { actions, button, mount } from "../widgets.js";
import { differences, loadEditor } from "./editor.js";
import { note } from "./parts.js";
import { designersToken } from "./ratings.js";

await loadStyles(import.meta.url, "workshop.css");

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Carried} carried
 * @param {{record: Blob, watch: () => unknown}} game
 */
export async function showSentRatings(root, signal, carried, { record, watch }) {
  const { game, options, ratings = [] } = carried;
  await loadWordsOf("workshop");
  const editor = await loadEditor(game);
  if (signal.aborted) return;

  async function keep() {
    await call("POST", "ratings", { token: designersToken(), body: record });
    await go(`workshop/${game}/ratings`);
  }

  const title = t("workshop.ratings.sent");
  const items = ratings.map((rating) => ratingItem(rating));
  const card = h(
    "section",
    { class: "panel" },
    h("header", null, coverOf(game), h("div", null, h("h1", null, title), note(titleOf(game)))),
    differences(game, options, editor),
    h("ul", { class: "workshop-sent-ratings" }, items),
    actions(
      button(t("workshop.ratings.keep"), keep, { look: "gold", icon: "pencil" }),
      button(t("workshop.ratings.watch"), watch, { icon: "play" }),
    ),
  );
  mount(root, `${title} · ${titleOf(game)}`, page("workshop-sent", card));
}
