/** Asking the lab about the rules, and watching it work. */

/** @import { Options } from "../../kit/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Runs } from "./runs.js" */
/** @import { Offers } from "./workshop.js" */
import { fill, h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { Refusal } from "../api.js";
import { catalogue, usualOptions } from "../catalogue.js";
import { remember } from "../device/store.js";
import { choiceField, dropdown, field, same } from "../forms.js";
import { actions, button, explain } from "../widgets.js";
import { note, panel, preference } from "./parts.js";
import { finishedRuns } from "./runs.js";

export const QUICK_DEALS = 200;

/**
 * @param {Draft} draft
 * @param {Runs} runs
 * @param {Offers} offers
 */
export function labPanel(draft, runs, offers) {
  const { game } = draft;
  if (!offers.lab) {
    const command = h("code", null, `zoocafe lab ${game} --rules ${game}-rules.toml --out report`);
    return panel("lab", note(t("workshop.lab.off")), command);
  }
  const fields = h("div");

  function choices() {
    /** @type {[number, string][]} */
    const sizes = catalogue.games[game].players.map((n) => [n, t("ui.setup.players.n", { n })]);
    const players = preference("lab.players", sizes, draw, sizes.at(-1)?.[0]);
    /** @type {[string, string][]} */
    const depths = ["quick", "standard", ...(offers.learn ? ["learn"] : [])].map((depth) => [
      depth,
      t(`workshop.lab.depth.${depth}`),
    ]);
    const rivals = rivalsOf(draft, runs);
    /** @type {[string, string][]} */
    const names = rivals.map(({ key, name }) => [key, name]);
    const against = preference("lab.against", names, draw);
    const rival = rivals.find(({ key }) => key === against.value);
    const depth = preference("lab.depth", depths, draw, "standard");
    const sweep = preference("lab.sweep", sweepsOf(game), draw);
    return { players, depth, against, rival, sweep };
  }

  function draw() {
    const { players, depth, against, sweep } = choices();
    const help = t(`workshop.lab.depth.${depth.value}.help`);
    fill(
      fields,
      choiceField(players),
      field(against, dropdown(against)),
      field({ ...sweep, help: sweep.value && t("workshop.lab.sweep.help") }, dropdown(sweep)),
      choiceField({ ...depth, help }),
    );
  }

  function start() {
    const { players, depth, rival, sweep } = choices();
    return runs.start({
      players: players.value,
      options: draft.options,
      against: rival?.options ?? null,
      against_number: rival?.number,
      sweep: sweep.value || null,
      games: depth.value === "quick" ? QUICK_DEALS : null,
      learn: depth.value === "learn",
    });
  }

  draft.follow(draw);
  runs.addEventListener("finished", draw);
  return panel("lab", note(t("workshop.lab.about")), fields, controls(runs, start));
}

/**
 * Have the next run show what a change did to the rules of the latest one.
 * @param {string} game
 */
export function compareWithLatest(game) {
  remember("workshop.lab.against", finishedRuns(game)[0]?.run ?? null);
  remember("workshop.lab.sweep", null);
}

/**
 * The options whose values can be listed, after the choice of none.
 * @param {string} game
 * @returns {[string, string][]}
 */
function sweepsOf(game) {
  const all = Object.entries(catalogue.games[game].options.properties);
  const plain = all.filter(([, { named, items }]) => !named && !items).map(([name]) => name);
  const label = (/** @type {string} */ name) => t(`ui.option.${name}`, {}, game);
  return ["", ...plain].map((name) => [name, name ? label(name) : t("workshop.lab.sweep.none")]);
}

/**
 * What the draft can be compared with: any other rules that are standard or were tested before.
 * @param {Draft} draft
 * @param {Runs} runs
 * @returns {{key: string, name: string, options: Options | null, number?: number}[]}
 */
function rivalsOf(draft, runs) {
  const tested = runs.finished.map(({ run, number, asked }) => {
    const name = t("workshop.lab.against.run", { number });
    return { key: run, name, options: asked.options, number };
  });
  const usual = { key: "usual", name: t("ui.setup.usual"), options: usualOptions(draft.game) };
  const others = [usual, ...tested].filter(
    (rival, _, all) =>
      !same(rival.options, draft.options) &&
      rival === all.find(({ options }) => same(options, rival.options)),
  );
  return [...others, { key: "none", name: t("workshop.lab.against.none"), options: null }];
}

/**
 * Both buttons stay where they are, so that the second half of a double click can't reach the other.
 * @param {Runs} runs
 * @param {() => unknown} start
 */
function controls(runs, start) {
  const run = button(t("workshop.lab.run"), start, { look: "primary" });
  const cancel = button(t("ui.cancel"), () => runs.cancel());
  const bar = h("progress", { "aria-label": t("workshop.lab.progress") });
  const count = h("small", { class: "muted" });
  const status = h("span", { role: "status" });

  function draw() {
    const { status: state, stage, done = 0, total = 0, message } = runs.standing ?? {};
    const running = state === "running";
    run.ariaDisabled = String(running);
    cancel.ariaDisabled = String(!running);
    bar.hidden = !running || stage === "unanswered";
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
    count.textContent = total ? `${Math.floor((100 * done) / total)}%` : "";
    const key = running ? stage : state;
    const said = key ? t(`workshop.lab.${key}`) : "";
    const text = message ? `${said} ${explain(new Refusal(500, message))}` : said;
    if (status.textContent !== text) status.textContent = text;
  }

  runs.addEventListener("progress", draw);
  draw();
  return actions(run, cancel, h("div", { class: "workshop-progress" }, status, count, bar));
}
