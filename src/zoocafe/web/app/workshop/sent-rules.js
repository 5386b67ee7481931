/** Rules that came in a link. They reach the visitor's own draft only when asked to. */

/** @import { Carried } from "../../wire.js" */
import { h, loadStyles } from "../../kit/dom.js";
import { loadWordsOf, t } from "../../kit/words.js";
import { usualOptions } from "../catalogue.js";
import { same } from "../forms.js";
import { openSetup } from "../home/setup.js";
import { coverOf, page, titleOf } from "../page.js";
import { go } from "../router.js";
import { actions, button, link, mount, toast } from "../widgets.js";
import { Draft } from "./draft.js";
import { differences, loadEditor } from "./editor.js";
import { note } from "./parts.js";

await loadStyles(import.meta.url, "workshop.css");

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Carried} carried
 */
export async function showSentRules(root, signal, { game, options, inbox }) {
  await loadWordsOf("workshop");
  const editor = await loadEditor(game);
  if (signal.aborted) return;
  const draft = new Draft(game);
  const usual = usualOptions(game);
  const hasOwn = () => !same(draft.options, usual) && !same(draft.options, options);

  async function edit() {
    const replaced = hasOwn();
    draft.change(options);
    await go(`workshop/${game}`);
    if (replaced) toast(t("workshop.sent.replaced"));
  }

  const start = (/** @type {boolean} */ online) => openSetup(game, online, options, inbox);
  const title = t("workshop.sent");
  const card = h(
    "section",
    { class: "panel" },
    h("header", null, coverOf(game), h("div", null, h("h1", null, title), note(titleOf(game)))),
    !same(options, usual) && note(t("workshop.sent.about")),
    differences(game, options, editor),
    hasOwn() && h("p", { class: "workshop-stale" }, t("workshop.sent.own")),
    actions(
      button(t("workshop.play.here"), () => start(false), { look: "gold", icon: "play" }),
      button(t("ui.start.friends"), () => start(true), { icon: "people" }),
      button(t("workshop.sent.edit"), edit, { icon: "pencil" }),
      link(t("workshop.sent.learn"), `rules/${game}`, { icon: "book" }),
    ),
  );
  mount(root, `${title} · ${titleOf(game)}`, page("workshop-sent", card));
}
