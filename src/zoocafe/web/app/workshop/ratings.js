/** What players made of each version of the rules, beside the bots' figures for it. */

/** @import { Editor } from "../../kit/types.js" */
/** @import { KeptRating } from "../../wire.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Run, Runs } from "./runs.js" */
import { h } from "../../kit/dom.js";
import { settings } from "../../kit/settings.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { recall, remember } from "../device/store.js";
import { same } from "../forms.js";
import { newToken } from "../people/seating.js";
import { ratingItem } from "../ratings/stars.js";
import { askFirst, button, explain, link, livePart } from "../widgets.js";
import { differences } from "./editor.js";
import { QUICK_DEALS } from "./lab.js";
import { note, panel } from "./parts.js";

/** The secret that opens this browser's inbox of ratings. */
export function designersToken() {
  if (!/^\w+$/.test(recall("workshop.token") ?? "")) remember("workshop.token", newToken());
  return recall("workshop.token");
}

/**
 * @param {Draft} draft
 * @param {Runs} runs
 * @param {Editor | null} editor
 * @param {boolean} canTest
 */
export function ratingsPanel(draft, runs, editor, canTest) {
  const versions = livePart(h("div"));
  const element = panel("ratings", versions.element);
  element.hidden = true;
  /** @type {KeptRating[]} */
  let ratings = [];
  let trouble = "";

  async function refresh() {
    try {
      const all = (await call("GET", "ratings", { token: designersToken() })).ratings;
      [ratings, trouble] = [all.filter(({ game }) => game === draft.game), ""];
    } catch (error) {
      trouble = explain(error);
    }
    draw();
  }

  function draw() {
    element.hidden = !ratings.length && !trouble;
    const shown = [ratings, trouble, draft.options, runs.all.map(({ run, done }) => [run, done])];
    versions.update(shown, () => [
      trouble && h("p", { class: "workshop-trouble" }, trouble),
      ratings
        .filter((rating) => rating === ratings.find((each) => sameTable(each, rating)))
        .map((first) => version(ratings.filter((each) => sameTable(each, first)))),
    ]);
  }

  /** @param {KeptRating[]} its */
  function version(its) {
    const [{ options, players }] = its;
    const mean = (its.reduce((sum, { stars }) => sum + stars, 0) / its.length).toFixed(1);
    const restore = () => draft.change(options);
    return h(
      "article",
      { class: "workshop-version" },
      h(
        "header",
        null,
        h("b", null, t("workshop.ratings.players", { n: players })),
        differences(draft.game, options, editor),
        !same(options, draft.options) &&
          button(t("workshop.ratings.restore"), restore, { look: "small" }),
      ),
      h(
        "div",
        null,
        h("h3", null, t("workshop.ratings.people", { mean, n: its.length })),
        h("ul", null, its.map(item)),
      ),
      h("div", null, bots(its[0])),
    );
  }

  /** @param {KeptRating} rating */
  function item(rating) {
    const act = async () => {
      const path = /** @type {const} */ (`ratings/${encodeURIComponent(rating.id)}`);
      await call("DELETE", path, { token: designersToken() });
      await refresh();
    };
    const yes = t("workshop.ratings.remove");
    const remove = () =>
      askFirst(t("workshop.ratings.remove.ask"), t("workshop.ratings.remove.help"), { yes, act });
    const day = new Date(1000 * rating.when).toLocaleDateString(settings.language);
    const look = "small quiet";
    const watch = link(t("ui.replay"), `link/${rating.code}`, { look });
    const tools = [h("small", { class: "muted" }, day), watch, button(yes, remove, { look })];
    return ratingItem(rating, h("div", null, tools));
  }

  /** @param {KeptRating} rating */
  function bots(rating) {
    const run = runs.finished.find(({ asked, figures }) => figures && sameTable(asked, rating));
    if (run) return figuresOf(run);
    const heading = h("h3", null, t("workshop.ratings.bots"));
    if (runs.pending && sameTable(runs.pending.asked, rating)) {
      return [heading, note(t("workshop.lab.playing"))];
    }
    const { players, options } = rating;
    const asked = { players, options, against: null, games: QUICK_DEALS, learn: false };
    const test = button(t("workshop.ratings.test"), () => runs.start(asked), { look: "small" });
    return [heading, note(t("workshop.ratings.untested")), canTest && test];
  }

  draft.follow(draw);
  runs.addEventListener("progress", draw);
  addEventListener("focus", refresh, { signal: runs.signal });
  return { element, loaded: refresh() };
}

/** @type {(one: Table, other: Table) => boolean} */
function sameTable(one, other) {
  return one.players === other.players && same(one.options, other.options);
}

/** @typedef {Pick<KeptRating, "players" | "options">} Table */

/** @param {Run} run */
function figuresOf({ number, figures = [] }) {
  const { language } = settings;
  const rows = figures.map(({ label, text, range, flagged }) => {
    const flag = flagged && h("span", { class: "chip" }, t("workshop.ratings.flagged"));
    const value = [h("b", null, text[language]), h("small", { class: "muted" }, range[language])];
    return h("div", null, h("dt", null, label[language], " ", flag), h("dd", null, value));
  });
  return [h("h3", null, t("workshop.ratings.bots.run", { number })), h("dl", null, rows)];
}
