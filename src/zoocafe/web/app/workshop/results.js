/** The lab's reports, each with the rules that it was about. */

/** @import { Editor } from "../../kit/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Run, Runs } from "./runs.js" */
import { fill, h } from "../../kit/dom.js";
import { settings } from "../../kit/settings.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { saveFile } from "../device/files.js";
import { dropdown, same } from "../forms.js";
import { actions, button, explain } from "../widgets.js";
import { differences } from "./editor.js";
import { reportAddress } from "./pages.js";
import { linkOut, panel } from "./parts.js";

/**
 * @param {Draft} draft
 * @param {Runs} runs
 * @param {Editor | null} editor
 */
export function resultsPanel(draft, runs, editor) {
  const [tools, about, paper] = [actions(), h("div"), h("div", { class: "workshop-report" })];
  const element = panel("results", tools, about, paper);
  /** @type {Run | undefined} */
  let shown;

  /** @param {Run | undefined} run */
  async function show(run) {
    shown = run;
    element.hidden = !run;
    if (!run) return;
    describe();
    fill(tools, chooser(run));
    let href;
    try {
      await call("GET", `lab/${run.run}`);
      href = await reportAddress(run.run, settings.language);
    } catch (error) {
      if (shown === run) fill(paper, h("p", { class: "workshop-trouble" }, explain(error)));
      return;
    }
    if (shown !== run) return;
    URL.revokeObjectURL(paper.querySelector("iframe")?.src ?? "");
    const frame = reportFrame(href);
    const save = () => saveFile(`${draft.game}-report-${run.number}.html`, portable(frame));
    fill(paper, frame);
    tools.append(
      linkOut(t("workshop.results.tab"), "book", { href }, "small"),
      button(t("workshop.results.save"), save, { look: "small", icon: "download" }),
    );
  }

  /** @param {Run} run */
  function chooser(run) {
    const dated = (/** @type {number} */ when) =>
      new Date(when).toLocaleString(settings.language, { dateStyle: "medium", timeStyle: "short" });
    return dropdown({
      key: "run",
      label: t("workshop.results.which"),
      choices: runs.finished.map((each) => [
        each,
        t("workshop.results.run", { number: each.number, when: dated(each.when) }),
      ]),
      value: run,
      change: show,
    });
  }

  function describe() {
    if (!shown) return;
    const { options } = shown.asked;
    const restore = button(t("workshop.results.restore"), () => draft.change(options), {
      look: "small",
    });
    const changed = h("p", { class: "workshop-stale" }, t("workshop.results.stale"), restore);
    fill(about, differences(draft.game, options, editor), !same(options, draft.options) && changed);
  }

  draft.follow(describe);
  runs.addEventListener("finished", async () => {
    await show(runs.finished[0]);
    if (isWatchingTheLab()) paper.scrollIntoView();
  });
  void show(runs.finished[0]);
  return element;
}

/** Safari gives a tapped button no focus, so the progress being in sight counts too. */
function isWatchingTheLab() {
  const step = document.activeElement?.closest(".workshop-step");
  if (step) return step.matches(".workshop-lab");
  const place = document.querySelector(".workshop-progress")?.getBoundingClientRect();
  return place && place.bottom > 0 && place.top < innerHeight;
}

/**
 * A frame as tall as its page, so that there is only one thing to scroll.
 * @param {string} src
 */
function reportFrame(src) {
  const onload = () => {
    const root = frame.contentDocument?.documentElement;
    const fit = () => root && frame.style.setProperty("height", `${root.offsetHeight + 1}px`);
    if (root) new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);
  };
  const frame = h("iframe", { src, title: t("workshop.results"), onload });
  return frame;
}

/**
 * The report as a file, whose example games still open on this site.
 * @param {HTMLIFrameElement} frame
 */
function portable(frame) {
  const copy = /** @type {HTMLElement} */ (frame.contentDocument?.documentElement.cloneNode(true));
  for (const link of copy.querySelectorAll("a")) {
    if (link.target) link.setAttribute("href", link.href);
  }
  return new Blob(["<!doctype html>\n", copy.outerHTML], { type: "text/html" });
}
