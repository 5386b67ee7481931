/**
 * The replay viewer: `#/replay/ID` for a finished table, and `#/replay` for an opened file.
 * `#/replay/ID/review` opens the coach's review too.
 */

/** @import { View } from "../../kit/types.js" */
/** @import { Screen } from "../types.js" */
import { h, loadStyles } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { catalogue, loadGame } from "../catalogue.js";
import { Reviewer } from "../coach/review.js";
import { dropdown } from "../forms.js";
import { titleOf } from "../page.js";
import { settingsButton } from "../preferences.js";
import { knownTable } from "../store.js";
import { Stage } from "../table/stage.js";
import {
  actions,
  attempt,
  button,
  explain,
  iconButton,
  link,
  mount,
  showNotice,
} from "../widgets.js";
import { Projector } from "./projector.js";
import { fetchRecord, opened, recordOpener, saveRecord } from "./records.js";

await loadStyles(import.meta.url, "replay.css");

/** @typedef {number | "all"} Eyes */

/** @type {{of?: unknown, place: number, eyes: Eyes}} Outlasts a change of language. */
let bookmark = { place: 0, eyes: "all" };

/**
 * @param {Blob} record
 * @param {Eyes} eyes
 * @returns {Promise<{game: string, names: (string | null)[] | null, frames: View[]}>}
 */
function framesOf(record, eyes) {
  return call("POST", `replay?seat=${eyes}`, { body: record });
}

/** @type {Screen} */
export async function showReplay(root, signal, id = "", asked = "") {
  const { file } = opened;
  const askForFile = (/** @type {string} */ title, /** @type {string} */ why) =>
    showNotice(root, title, [
      h("p", null, why),
      actions(recordOpener(signal), link(t("ui.home"), "", { icon: "home" })),
    ]);
  if (bookmark.of !== (id || file)) bookmark = { of: id || file, place: 0, eyes: "all" };
  showNotice(root, t("ui.record.loading"), null, { busy: true });
  const record = id ? await fetchRecord(id) : file;
  if (!record) return askForFile(t("ui.replay"), t("ui.record.help"));
  const replay = await framesOf(record, bookmark.eyes).catch(explain);
  if (signal.aborted) return;
  if (typeof replay === "string") return askForFile(t("ui.record.bad"), replay);
  const { game, names, frames } = replay;
  const module = await loadGame(game);
  if (signal.aborted) return;

  const save = iconButton("download", t("ui.record.save"), () => saveRecord(game, record));
  const stage = new Stage(game, frames[0].options, module, [save, settingsButton()], signal);
  const seats = frames[0].scores.map((_, seat) => {
    const name = names?.[seat] ?? null;
    return { name, bot: catalogue.bots.includes(name?.split(":")[0] ?? "") ? name : null };
  });
  stage.badges.setSeats(seats);
  const projector = new Projector(stage, bookmark, signal);
  /** @type {[Eyes, string][]} */
  const people = stage.badges.names.map((name, seat) => [seat, t("ui.replay.eyes_of", { name })]);
  people.unshift(["all", t("ui.replay.all")]);
  const lookAs = async (/** @type {Eyes} */ chosen) => {
    bookmark.eyes = chosen;
    eyes.selectedIndex = people.findIndex(([each]) => each === chosen);
    const seen = await framesOf(record, chosen);
    if (!signal.aborted && bookmark.eyes === chosen) projector.load(seen.frames);
  };
  const label = t("ui.replay.eyes");
  const eyes = dropdown({
    key: "eyes",
    label,
    choices: people,
    value: bookmark.eyes,
    change: lookAs,
  });

  /**
   * @param {number} seat
   * @param {number} place
   */
  function turnTo(seat, place) {
    projector.jump(place);
    return bookmark.eyes === seat || attempt(() => lookAs(seat));
  }

  const reviewer = new Reviewer({ record, seats, module, stage, turnTo }, signal);
  const firstPerson = Math.max(
    0,
    seats.findIndex(({ bot }) => !bot),
  );
  const usualSeat = knownTable(id).glance?.mine[0] ?? firstPerson;
  const review = () => reviewer.open(bookmark.eyes === "all" ? usualSeat : bookmark.eyes);
  projector.remark = (place, seat) => reviewer.follow(place, seat);
  stage.element.classList.add("replay");
  const coach = button(t("ui.review"), review, { look: "gold small replay-coach", icon: "review" });
  stage.element.append(h("footer", { class: "replay-bar" }, projector.controls, coach, eyes));
  mount(root, `${t("ui.replay")} · ${titleOf(game)}`, stage.element);
  projector.load(frames);
  if (asked === "review") review();
}
