/** The frame of a game's illustrated rules. All their words are under the game's `ui.rules.`. */

import { picture } from "./card.js";
import { h, loadStyles } from "./dom.js";
import { hasWord, t } from "./words.js";

/** @import { Child } from "./dom.js" */

await loadStyles(import.meta.url, "rules.css");

/** Marks what is ours, and not the designer's. */
export function ours(text = t("ui.kit.ours")) {
  return h("span", { class: "chip gold" }, text);
}

/**
 * @param {Child} things
 * @param {string} [className]
 */
export function row(things, className) {
  return h("div", { class: ["rules-cards", className] }, things);
}

/**
 * @param {string} game
 * @param {Record<string, any>} values for the words' fields: the table's options, and any more
 * @param {Record<string, string | boolean>} wordings for the keys whose words depend on the table:
 *   false leaves them out, true keeps them, and a name picks the words under KEY.NAME instead
 * @param {Record<string, string>} [marks] a tag to put before some paragraphs, by their keys
 */
export function rulesOf(game, values, wordings, marks = {}) {
  /** @param {string} key */
  function word(key) {
    const wording = typeof wordings[key] === "string" ? `.${wordings[key]}` : "";
    return t(`ui.rules.${key}${wording}`, values, game);
  }

  /**
   * Those of KEY.1, KEY.2 and so on that hold at this table.
   * @param {string} key
   */
  function numbered(key) {
    const found = [];
    for (let number = 1; hasWord(`ui.rules.${key}.${number}`, game); number++) {
      const each = `${key}.${number}`;
      if (wordings[each] !== false) found.push({ number, text: word(each), mark: marks[each] });
    }
    return found;
  }

  /** @param {string} key */
  const prose = (key) => [
    h("h3", null, word(`${key}.title`)),
    numbered(key).map(({ text, mark }) => h("p", null, mark && [ours(mark), " "], text)),
  ];

  return {
    word,

    /**
     * The cover and `intro`, then the sections.
     * @param {Child[]} sections
     */
    page(...sections) {
      const intro = h("p", { class: "rules-intro" }, word("intro"));
      const cover = h("header", null, picture(`${game}/cover`, "rules-cover"), intro);
      return h("article", { class: "rules" }, cover, ...sections);
    },

    /**
     * KEY.title and its numbered paragraphs, beside a picture with an optional KEY.caption.
     * @param {string} key
     * @param {Child[]} figure
     */
    section(key, ...figure) {
      const captioned = hasWord(`ui.rules.${key}.caption`, game);
      const caption = captioned && h("figcaption", null, word(`${key}.caption`));
      return h(
        "section",
        { "data-rule": key },
        h("div", { class: "rules-text" }, prose(key).flat()),
        figure.length > 0 && h("figure", null, ...figure, caption),
      );
    },

    /**
     * `rulings.title`, `rulings.intro`, and the numbered rulings.
     * @param {string} letter what their numbers start with
     * @param {Record<string, string>} [more] further series: by letter, the key of their words
     */
    rulings(letter, more) {
      const items = Object.entries({ [letter]: "rulings", ...more }).flatMap(([series, key]) =>
        numbered(key).map(({ number, text }) =>
          h("li", null, ours(`${series}${number}`), h("span", null, text)),
        ),
      );
      const title = h("h3", null, word("rulings.title"), " ", ours());
      const list = h("ol", { class: "rules-rulings" }, items);
      const intro = h("p", null, word("rulings.intro"));
      return h("section", null, h("div", { class: "rules-text" }, title, intro, list));
    },

    /**
     * `credits.title`, its numbered paragraphs, and a link that reads `credits.link`.
     * @param {string} href
     */
    credits(href) {
      const link = h("a", { href, target: "_blank", rel: "noreferrer" }, word("credits.link"));
      const text = [...prose("credits").flat(), h("p", null, link)];
      return h("section", null, h("div", { class: "rules-text" }, text));
    },
  };
}
