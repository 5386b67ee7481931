/** The sheet that sets up a new game, for this device or for friends online. */

/** @import { TableSettings } from "../types.js" */
import { fill, h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { catalogue, inShort, usualOptions } from "../catalogue.js";
import { recall, remember } from "../device/store.js";
import { choiceField, dropdown, field, form, nameInput, segments, submitButton } from "../forms.js";
import { titleOf } from "../page.js";
import { avatar, namesOf } from "../people/seats.js";
import { go } from "../router.js";
import { onSite } from "../transport.js";
import { explainFriends } from "./friends.js";
import {
  firstChoice,
  hintsChoice,
  memoryChoices,
  playersChoice,
  usualSettings,
} from "./house-rules.js";
import { botChoices, levelField, usualLevel } from "./levels.js";
import { optionsForm } from "./options-form.js";
import { makeTable, soloSeats } from "./start.js";

/**
 * @typedef {object} Plan
 * @property {number} players
 * @property {string[]} occupants "open" for a person, or a bot; as many as the game can seat
 * @property {string[]} names
 * @property {TableSettings} settings
 */

/**
 * @param {string} game
 * @param {boolean} online
 * @param {Record<string, any>} [trial] options to play this once, which are not remembered
 * @param {string} [inbox] where the players' ratings of those go
 */
export function openSetup(game, online, trial, inbox) {
  if (online && onSite) return explainFriends(() => openSetup(game, false, trial, inbox));
  const most = Math.max(...catalogue.games[game].players);
  /** @type {Plan} */
  const plan = {
    players: most,
    occupants: soloSeats(most),
    names: [],
    settings: usualSettings(game),
    ...recall(`setup.${game}`),
  };
  plan.settings = { ...usualSettings(game), ...plan.settings };
  const remembered = plan.settings;
  if (trial) plan.settings = { ...remembered, options: trial };
  plan.names[0] = recall("name") ?? "";
  const body = h("div");
  const seatsPart = h("ul", { class: "seat-list" });
  const levelPart = h("div");
  const firstPart = h("div");
  const hintsPart = h("div");
  const rules = optionsForm(game, {
    change: (option) => playBy({ ...plan.settings.options, ...option }),
    replace: playBy,
  });
  const options = h(
    "details",
    null,
    h("summary", null, t("ui.setup.options")),
    rules.plain,
    memoryChoices(game, plan.settings, change).map(choiceField),
    rules.ideas,
  );

  const seats = () =>
    plan.occupants.slice(0, plan.players).map((occupant, seat) => ({
      name: plan.names[seat]?.trim() ?? null,
      bot: occupant === "open" ? null : occupant,
    }));

  /** @param {Partial<TableSettings>} changes */
  function change(changes) {
    Object.assign(plan.settings, changes);
  }

  /** @param {Record<string, any>} chosen */
  function playBy(chosen) {
    change({ options: inShort(game, chosen) });
    rules.show(chosen);
  }

  /** @param {number} players */
  function changePlayers(players) {
    plan.players = players;
    if ((plan.settings.first ?? 0) >= players) change({ first: null });
    drawSeats();
    drawLevel();
  }

  /** @param {number} seat */
  function nameFor(seat) {
    const input = nameInput({
      value: plan.names[seat],
      required: online,
      ...(seat > 0 && { autocomplete: "off", placeholder: t("ui.setup.name") }),
      "aria-label": seat ? t("ui.setup.name_of", { number: seat + 1 }) : t("ui.name"),
      oninput() {
        plan.names[seat] = input.value;
        drawFirst();
      },
    });
    return input;
  }

  /** @param {number} seat */
  function occupantFor(seat) {
    const bots = botChoices(seats()[seat].bot);
    return dropdown({
      key: `seat-${seat}`,
      label: t("ui.seat.n", { number: seat + 1 }),
      choices: [["open", t("ui.setup.person")], ...bots],
      value: plan.occupants[seat],
      change(occupant) {
        plan.occupants[seat] = occupant;
        drawSeats();
        drawLevel();
      },
    });
  }

  function drawFirst() {
    fill(firstPart, choiceField(firstChoice(namesOf(seats()), plan.settings, change)));
  }

  /** @param {string} level */
  function setLevel(level) {
    plan.occupants = plan.occupants.map((occupant) => (occupant === "open" ? occupant : level));
  }

  function drawLevel() {
    const [level, ...others] = new Set(seats().flatMap(({ bot }) => bot ?? []));
    const changeAll = (/** @type {string} */ chosen) => {
      setLevel(chosen);
      drawSeats();
    };
    const shared = others.length || !catalogue.levels.includes(level) ? null : level;
    fill(levelPart, level && levelField(shared, changeAll));
  }

  function drawSeats() {
    const names = namesOf(seats());
    const rows = seats().map((who, seat) =>
      h(
        "li",
        { class: "seat-row" },
        avatar({ ...who, name: null }, seat),
        who.bot ? h("b", { class: "seat-words" }, names[seat]) : nameFor(seat),
        seat > 0 && occupantFor(seat),
      ),
    );
    fill(seatsPart, rows);
    fill(
      hintsPart,
      seats().filter(({ bot }) => !bot).length > 1 &&
        choiceField(hintsChoice(plan.settings, change)),
    );
    drawFirst();
  }

  function draw() {
    const where = segments({
      key: "where",
      label: t("ui.setup.where"),
      choices: [
        [false, t("ui.setup.here")],
        [true, t("ui.setup.online")],
      ],
      value: online,
      change(value) {
        online = value;
        draw();
      },
    });
    drawSeats();
    drawLevel();
    fill(
      body,
      !onSite && where,
      h("p", { class: "muted" }, t(online ? "ui.setup.online.help" : "ui.setup.here.help")),
      choiceField(playersChoice(game, plan.players, changePlayers)),
      online
        ? field({ label: t("ui.name") }, nameFor(0))
        : [levelPart, seatsPart, firstPart, hintsPart, rules.named, options],
      h("footer", null, submitButton(t(online ? "ui.setup.invite" : "ui.setup.start"))),
    );
  }

  async function submit() {
    remember(`setup.${game}`, { ...plan, settings: remembered });
    remember("name", plan.names[0].trim() || null);
    const all = seats();
    const [level, ...others] = new Set(plan.occupants.filter((occupant) => occupant !== "open"));
    if (level && !others.length) remember("level", level);
    const people = all.filter(({ bot }) => !bot).map(({ name }) => name ?? "");
    const request = online
      ? { game, seats: all.map(() => "open"), lobby: true, options: trial ?? usualOptions(game) }
      : { game, seats: plan.occupants.slice(0, plan.players), ...plan.settings };
    await go(await makeTable({ ...request, inbox }, online ? people.slice(0, 1) : people));
  }

  // Bots that were all alike follow the level last chosen, wherever that was.
  if (new Set(plan.occupants).size === 2) setLevel(usualLevel());
  rules.show(plan.settings.options);
  draw();
  openSheet(titleOf(game), form("setup", submit, body));
}
