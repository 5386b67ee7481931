/** @import { GameEvent } from "../../kit/types.js" */
/** @import { Audience } from "../../kit/words.js" */
import { h } from "../../kit/dom.js";
import { sentence, storyLine, t } from "../../kit/words.js";
import { glyph } from "../icons.js";
import { announce, forgetAnnouncements } from "../widgets.js";

/** On arriving in the middle of a game, a screen reader hears only this much of its past. */
const RECAP_EVENTS = 16;

/**
 * An event's text, if it has any, and why a bot made that move for a person, if one did.
 * @param {GameEvent} event
 * @param {Audience & {game: string}} audience
 */
function wordsFor(event, audience) {
  const line = storyLine(event, audience.game);
  const cause = event.autoplayed && t(`ui.autoplayed.${event.autoplayed.cause}`);
  return { text: line && sentence(line, audience), cause };
}

/**
 * @param {GameEvent} event
 * @param {Audience & {game: string}} audience
 */
export function lineFor(event, audience) {
  const { text, cause } = wordsFor(event, audience);
  return cause && text ? t("ui.labelled", { label: cause, value: text }) : text;
}

/**
 * @param {GameEvent} event
 * @param {Audience & {game: string}} audience
 */
export function entryFor(event, audience) {
  const { text, cause } = wordsFor(event, audience);
  const props = { "data-seat": event.seat, "data-autoplayed": event.autoplayed?.cause };
  const mark = cause && [h("span", { class: "chip" }, glyph("bot"), cause), " "];
  return text ? h("li", props, mark, text) : null;
}

/** The log of a game so far. Each new line is also spoken. */
export class Story {
  element = h("ol", { class: "story", tabindex: 0, "aria-label": t("ui.log") });
  /** @type {(HTMLElement | null)[]} By event; some have no line. */
  #lines = [];

  /** How many events have been told. */
  get length() {
    return this.#lines.length;
  }

  /** @type {((event: GameEvent) => GameEvent) | undefined} What may be kept in writing. */
  #recalled;

  /** @param {(event: GameEvent) => GameEvent} [recalled] for a game played from memory */
  clear(recalled) {
    this.#recalled = recalled;
    this.#lines = [];
    this.element.replaceChildren();
    forgetAnnouncements();
  }

  /**
   * Make the log tell exactly these events, which begin as its own do.
   * @param {GameEvent[]} events
   * @param {Audience & {game: string}} audience
   */
  tell(events, audience) {
    const arriving = !this.length;
    for (const line of this.#lines.splice(events.length)) line?.remove();
    const fresh = events.slice(this.length);
    if (!fresh.length) return;
    const kept = this.#recalled ? fresh.map(this.#recalled) : fresh;
    const lines = kept.map((event) => entryFor(event, audience));
    this.#lines.push(...lines);
    this.element.append(...lines.filter((line) => line !== null));
    const spoken = arriving ? kept.slice(-RECAP_EVENTS) : fresh;
    announce(...spoken.flatMap((event) => lineFor(event, audience) ?? []));
    this.showLatest();
  }

  showLatest() {
    requestAnimationFrame(() => this.element.scrollTo(0, this.element.scrollHeight));
  }
}
