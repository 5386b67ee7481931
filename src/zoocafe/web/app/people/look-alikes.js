/** Whether two names could be taken for each other, whole or cut short on a narrow name tag. */

/** The narrowest name tag holds this many half-width characters. */
const TAG_COLUMNS = 8;
const ELLIPSIS_COLUMNS = 2;
/** Stands for an ellipsis, typed or not, where punctuation is dropped. */
const CUT = "~";
const WIDE = /[A-Zmw@%]|[^ -\u04ff]/;
/** Each group is read as its first character. */
const TWINS =
  "o0 li1|! カ力 エ工ェ ロ口 ニ二 ハ八 ト卜 タ夕 チ千 ナ十 オ才 ミ三 ノ丿 ー一-‐–—―−─ ヘへ リり";
/** Other alphabets have too many twins of Latin letters to list, so theirs match any letter. */
const FOREIGN = /[^\p{ASCII}\p{scx=Han}\p{scx=Kana}\p{scx=Hira}\p{scx=Hang}\p{Emoji}]/u;
const UNSEEN = /[\p{M}\p{Z}\p{C}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const twinOf = new Map(
  TWINS.split(" ").flatMap((group) => [...group].map((twin) => [twin, group[0]])),
);
/** @type {Intl.Segmenter | undefined} Made when first needed, since too old a browser has none. */
let segmenter;

/**
 * The characters as a reader counts them: an emoji of many code points is one.
 * @param {string} text
 */
export function graphemes(text) {
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** @param {string} name */
export function isBlank(name) {
  return !name.replace(UNSEEN, "");
}

/**
 * @param {string} one
 * @param {string} other
 */
export function lookAlike(one, other) {
  const same = (/** @type {string[]} */ a, /** @type {string[]} */ b) =>
    a.length === b.length && a.every((letter, at) => couldBe(letter, b[at]));
  return (
    same(skeleton(one), skeleton(other)) || same(skeleton(cutShort(one)), skeleton(cutShort(other)))
  );
}

/**
 * @param {string} a
 * @param {string} b
 */
function couldBe(a, b) {
  const narrow = (/** @type {string} */ letter) => FOREIGN.test(letter) || /\w/.test(letter);
  return a === b || (FOREIGN.test(a + b) && narrow(a) && narrow(b));
}

/**
 * A name without its width, case, accents, spaces and punctuation.
 * @param {string} name
 */
function skeleton(name) {
  const plain = name.normalize("NFKD").replace(UNSEEN, "").toLowerCase();
  const letters = plain.replaceAll("rn", "m").replaceAll("vv", "w");
  return [...letters.replace(/\.{3}$/, CUT)]
    .map((letter) => twinOf.get(letter) ?? letter)
    .filter((letter) => !/\p{P}/u.test(letter));
}

/**
 * As much of a name as the narrowest tag shows.
 * @param {string} name
 */
function cutShort(name) {
  let columns = 0;
  const shown = graphemes(name).filter((letter) => {
    columns += WIDE.test(letter) ? 2 : 1;
    return columns <= TAG_COLUMNS - ELLIPSIS_COLUMNS;
  });
  return columns > TAG_COLUMNS ? `${shown.join("")}${CUT}` : name;
}
