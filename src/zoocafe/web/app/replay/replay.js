/**
 * The replay viewer: `#/replay/ID` for a finished table, and `#/replay` for an opened file.
 * `#/replay/ID/review` opens the coach's review too, and `#/replay/ID/rival` shows the game of
 * whoever sent that table's challenge.
 */

/** @import { Glance } from "../device/store.js" */
/** @import { Replay } from "../../wire.js" */
/** @import { Screen } from "../types.js" */
import { h, loadStyles } from "../../kit/dom.js";
import { say, t } from "../../kit/words.js";
import { call } from "../api.js";
import { loadGame } from "../catalogue.js";
import { Reviewer } from "../coach/review.js";
import { knownTable, knownTables } from "../device/store.js";
import { dropdown } from "../forms.js";
import { sendGame } from "../links/send.js";
import { titleOf } from "../page.js";
import { youAmong } from "../people/seats.js";
import { settingsButton } from "../preferences.js";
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
import { fetchRecord, openedRecord, recordOpener, saveRecord } from "./records.js";

await loadStyles(import.meta.url, "replay.css");

/** @typedef {number | "all"} Eyes */

/** @type {{of?: unknown, place: number, eyes: Eyes}} Outlasts a change of language. */
let bookmark = { place: 0, eyes: "all" };

/**
 * @param {Blob} record
 * @param {Eyes} eyes
 * @returns {Promise<Replay>}
 */
function framesOf(record, eyes) {
  return call("POST", `replay?seat=${eyes}`, { body: record });
}

/**
 * The seats that this device played in a game. A file is known by its players and its scores.
 * @param {string | undefined} id of the game's table
 * @param {Replay} replay
 */
function seatsPlayedHere(id, { game, names, bots, frames }) {
  const people = bots.map((bot, seat) => (bot ? null : (names?.[seat] ?? "")));
  const isThisGame = (/** @type {{glance: Glance}} */ { glance }) =>
    glance.game === game &&
    String(glance.result?.scores) === String(frames.at(-1)?.scores) &&
    glance.mine.every((seat) => (glance.seats[seat].name ?? "") === people[seat]);
  return (id ? knownTable(id) : knownTables().find(isThisGame))?.glance?.mine ?? [];
}

/** @type {Screen} */
export async function showReplay(root, signal, id = "", asked = "") {
  showNotice(root, t("ui.record.loading"), null, { busy: true });
  if (asked === "rival")
    return showRecord(root, signal, { key: location.hash, record: await fetchRecord(id, asked) });
  const record = id ? await fetchRecord(id) : openedRecord();
  await showRecord(root, signal, { key: id || record, record, id, reviewing: asked === "review" });
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {{key: unknown, record?: Blob, id?: string, reviewing?: boolean}} shown `key` tells
 *   one record from another, and `id` is its table's
 */
export async function showRecord(root, signal, { key, record, id, reviewing }) {
  if (signal.aborted) return;
  const askForFile = (/** @type {string} */ title, /** @type {string} */ why) =>
    showNotice(root, title, [
      h("p", null, why),
      actions(recordOpener(signal), link(t("ui.home"), "", { icon: "home" })),
    ]);
  if (bookmark.of !== key) bookmark = { of: key, place: 0, eyes: "all" };
  showNotice(root, t("ui.record.loading"), null, { busy: true });
  if (!record) return askForFile(t("ui.replay"), t("ui.record.help"));
  const replay = await framesOf(record, bookmark.eyes).catch(explain);
  if (signal.aborted) return;
  if (typeof replay === "string") return askForFile(t("ui.record.bad"), replay);
  const { game, names, bots, frames } = replay;
  const module = await loadGame(game);
  if (signal.aborted) return;

  const save = iconButton("download", t("ui.record.save"), () => saveRecord(game, record));
  const solo = bots.filter((bot) => !bot).length === 1 && Boolean(frames.at(-1)?.winners);
  const send = iconButton("share", t("ui.link.game"), () => sendGame(record, solo));
  const stage = new Stage(game, frames[0].options, module, [send, save, settingsButton()], signal);
  const seats = bots.map((bot, seat) => ({ name: names?.[seat] ?? null, bot }));
  const mine = seatsPlayedHere(id, replay);
  stage.badges.setSeats(seats, youAmong(mine));
  const audience = { names: stage.badges.names };
  const projector = new Projector(stage, bookmark, signal);
  /** @type {[Eyes, string][]} */
  const people = seats.map((_, seat) => [
    seat,
    say({ key: "ui.replay.eyes_of", values: { seat } }, audience),
  ]);
  people.unshift(["all", t("ui.replay.all")]);
  const lookAs = async (/** @type {Eyes} */ chosen) => {
    bookmark.eyes = chosen;
    eyes.selectedIndex = people.findIndex(([each]) => each === chosen);
    const seen = await framesOf(record, chosen);
    if (!signal.aborted && bookmark.eyes === chosen) projector.load(seen);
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

  const reviewer = new Reviewer(
    { record, table: id, seats, names: audience.names, module, stage, turnTo },
    signal,
  );
  const firstPerson = Math.max(0, bots.indexOf(null));
  const usualSeat = mine[0] ?? firstPerson;
  const review = () => reviewer.open(bookmark.eyes === "all" ? usualSeat : bookmark.eyes);
  projector.remark = (place, seat) => reviewer.follow(place, seat);
  stage.element.classList.add("replay");
  const coach = button(t("ui.review"), review, { look: "gold small replay-coach", icon: "review" });
  stage.element.append(h("footer", { class: "replay-bar" }, projector.controls, coach, eyes));
  mount(root, `${t("ui.replay")} · ${titleOf(game)}`, stage.element);
  projector.load(replay);
  if (reviewing) review();
}
