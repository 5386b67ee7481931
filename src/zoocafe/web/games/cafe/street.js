/** The street of cafés, each with its holder at the door. */

import { cardBack, picture } from "../../kit/card.js";
import { h, refresh } from "../../kit/dom.js";
import { badgesOf, GAME, ui } from "./cards.js";
import { answerIcon } from "./counter/trade.js";
import { pointsTag, room, signboard, stakeChips, worth } from "./shop.js";

/** @import { TableContext } from "../../kit/types.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Scene } from "./scene.js" */

export class Street {
  element = h("div", { class: "cafe-street" });
  #context;
  #badges;
  #onPress;

  /**
   * @param {string[]} cafes
   * @param {TableContext} context
   * @param {(cafe: string, event: MouseEvent) => void} onPress
   */
  constructor(cafes, context, onPress) {
    this.#context = context;
    this.#badges = badgesOf(context);
    this.#onPress = onPress;
    this.shops = cafes.map((cafe) => this.#shopfront(cafe));
    this.element.append(...this.shops.map(({ frame }) => frame));
  }

  /** @param {string} name */
  #shopfront(name) {
    const part = (/** @type {string} */ kind) => h("div", { class: `cafe-${kind}` });
    const [value, inside, door, rivals] = ["value", "inside", "door", "rivals"].map(part);
    inside.dataset.home = name;
    const onclick = (/** @type {MouseEvent} */ event) => this.#onPress(name, event);
    const button = h("button", { class: "cafe-press", onclick });
    const about = {
      "data-cafe": name,
      "data-suit": name,
      "aria-label": ui("cafe", { cafe: name }),
    };
    const frame = h(
      "section",
      { class: "cafe-shop", ...about },
      h("div", { class: "cafe-awning" }),
      h("div", { class: "cafe-head" }, signboard(name), value),
      inside,
      h("div", { class: "cafe-foot" }, door, rivals),
      button,
    );
    return { name, frame, value, inside, door, rivals, button };
  }

  /**
   * @param {Scene} scene
   * @param {Choice} choice
   */
  draw(scene, choice) {
    this.#arrange(scene);
    for (const shop of this.shops) this.#drawShop(shop, scene, choice);
  }

  /**
   * Once every café has its holder, they stand in seat order from the player's own.
   * @param {Scene} scene
   */
  #arrange({ free, cafes, players }) {
    const spot = (/** @type {string} */ name) => {
      const { holder } = cafes[name];
      if (!free) return Object.keys(cafes).indexOf(name);
      if (holder === null) return players.length;
      return (holder - (this.#context.you ?? 0) + players.length) % players.length;
    };
    const order = this.shops.toSorted((one, other) => spot(one.name) - spot(other.name));
    for (const [place, { name, frame }] of order.entries()) {
      frame.dataset.spot = name === free ? "free" : String(place);
      const standing = this.element.children[place];
      if (standing !== frame) standing.before(frame);
    }
    this.element.classList.toggle("settled", Boolean(free));
  }

  /**
   * @param {Street["shops"][number]} shop
   * @param {Scene} scene
   * @param {Choice} choice
   */
  #drawShop({ name, frame, value, inside, door, rivals, button }, scene, choice) {
    const cafe = scene.cafes[name];
    const { holder, residents, capacity } = cafe;
    const [free, open] = [name === scene.free, scene.step === "trades"];
    const preview = choice.skillPreview(name);
    const empty = free && open && !residents.length && !capacity;
    refresh(inside, [cafe, scene.free, open, preview], () => [
      scene.free ? room(cafe, { preview }) : picture(`cafe/${name}`, "cafe-poster"),
      empty && h("p", { class: "cafe-empty" }, ui(capacity === 0 ? "free.closed" : "free.empty")),
    ]);
    refresh(value, [cafe, preview, scene.free], () => scene.free && worth(cafe, preview));

    const planned = choice.bidPreview?.stakes[name];
    const chips = stakeChips(cafe, this.#context, planned);
    const stakes = [cafe.stakes, cafe.owner, cafe.owner === null, planned];
    const { handSize: count = 0, banked = 0 } = holder === null ? {} : scene.players[holder];
    refresh(rivals, stakes, () => chips.rivals);
    refresh(door, [holder, count, banked, free, stakes], () =>
      holder === null
        ? h("span", { class: ["cafe-tag", free && "free"] }, ui(free ? "free" : "vacant"))
        : [
            this.#badges[holder],
            pointsTag("refusals", banked, answerIcon("refuse")),
            handSize(count),
            chips.held,
          ],
    );

    const target = choice.targetAt(name);
    const lit = (scene.quarrel ?? scene.verdict ?? scene.assistant)?.cafe;
    const label = ui("cafe", { cafe: name });
    button.ariaLabel = ui(target ? "choose" : "closer", { name: label });
    button.ariaPressed = target ? String(target.chosen) : null;
    const moving = holder !== null && scene.active.includes(holder);
    const states = {
      yours: holder !== null && holder === this.#context.you,
      active: scene.step === "trades" ? moving && !choice.view : name === lit,

      choosable: Boolean(target && !target.refusal),
      chosen: Boolean(target?.chosen || choice.wanted === name),
    };
    for (const [state, on] of Object.entries(states)) frame.classList.toggle(state, on);
  }
}

/** @param {number} count */
function handSize(count) {
  const label = ui("held", { count });
  const props = { class: "cafe-held", role: "img", "aria-label": label, title: label };
  return count > 0 && h("span", props, cardBack(GAME), count);
}
