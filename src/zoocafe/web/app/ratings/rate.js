/** After a game under a designer's rules: rating them, and sending that back. */

/** @import { Visit } from "../table/visit.js" */
import { fill, h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { knownTable, noteTable, recall } from "../device/store.js";
import { form, submitButton } from "../forms.js";
import { shareBox } from "../lobby/sharing.js";
import { onSite } from "../transport.js";
import { button, link, toast } from "../widgets.js";
import { starChoice } from "./stars.js";

const LONGEST_NOTE = 200;

/** @param {Visit} visit */
export function ratingCallout(visit) {
  const { game, settings } = visit.table;
  if (!settings.inbox || !visit.seats.length) return null;
  const own = settings.inbox === recall("workshop.inbox");
  const element = h("div", { class: "callout" });
  const look = "small";

  async function rated() {
    draw();
    if (onSite && !own) await sendBack(visit);
  }

  function draw() {
    const rate = () => openForm(visit, rated);
    if (!knownTable(visit.id).ratings?.length) {
      const ask = button(t("ui.rating"), rate, { look, icon: "pencil", "data-key": "rate" });
      return fill(element, h("p", null, t("ui.rating.question")), ask);
    }
    fill(
      element,
      h("p", { role: "status" }, t(own ? "ui.rating.done.own" : "ui.rating.done")),
      button(t("ui.rating.change"), rate, { look, "data-key": "rate" }),
      own
        ? link(t("ui.rating.see"), `workshop/${game}/ratings`, { look })
        : button(t("ui.rating.send"), () => sendBack(visit), { look, icon: "share" }),
    );
  }

  draw();
  return element;
}

/**
 * A part for each seat that is played on this device. Any of them may be left blank.
 * @param {Visit} visit
 * @param {() => Promise<void>} rated
 */
function openForm(visit, rated) {
  const earlier = knownTable(visit.id).ratings ?? [];
  const ratings = visit.seats.map((seat) => {
    return { seat, stars: 0, note: "", ...earlier.find((each) => each.seat === seat) };
  });
  const parts = ratings.map((rating) => {
    const props = { rows: 3, maxlength: LONGEST_NOTE, "aria-label": t("ui.rating.note") };
    const placeholder = t("ui.rating.note.help", { limit: LONGEST_NOTE });
    const oninput = () => Object.assign(rating, { note: note.value });
    const note = h("textarea", { ...props, placeholder, oninput }, rating.note);
    const name = h("bdi", null, visit.audience.names[rating.seat]);
    return h(
      "fieldset",
      null,
      h("legend", null, ratings.length > 1 ? name : t("ui.rating.question")),
      starChoice(`stars-${rating.seat}`, rating.stars, (stars) => Object.assign(rating, { stars })),
      note,
    );
  });

  async function submit() {
    const given = ratings.filter(({ stars, note }) => stars || note.trim());
    if (!given.length || given.some(({ stars }) => !stars)) return toast(t("ui.rating.needed"));
    for (const { seat, stars, note } of given) {
      const token = visit.feeds.find(({ latest }) => latest?.seat === seat)?.token;
      await visit.ask("PUT", "/rating", { stars, note }, token);
    }
    noteTable(visit.id, { ratings: given });
    sheet.close();
    await rated();
  }

  const who = h("p", { class: "muted" }, t("ui.rating.who"));
  const footer = h("footer", null, submitButton(t("ui.rating.submit")));
  const sheet = openSheet(t("ui.rating"), form("rating-form", submit, parts, who, footer));
}

/** @param {Visit} visit */
async function sendBack({ id }) {
  const record = { ...(await call("GET", `tables/${id}/record`)), ratings: knownTable(id).ratings };
  const { code } = await call("POST", "links/game", { body: new Blob([JSON.stringify(record)]) });
  const help = h("p", null, t("ui.rating.send.help"));
  openSheet(t("ui.rating.send"), help, shareBox(`link/${code}`, { qr: false }));
}
