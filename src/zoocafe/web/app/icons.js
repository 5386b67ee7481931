import { drawIcon } from "../kit/icons.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";

/** The icons of the page's own bars and buttons. */
const STROKES = {
  back: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
  first: "M18 5l-7 7l7 7M6 5v14",
  last: "M6 5l7 7l-7 7M18 5v14",
  play: "M8 5l11 7l-11 7z",
  pause: "M8 5v14M16 5v14",
  skip: "M4 6l7 6l-7 6zM13 6l7 6l-7 6z",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  home: "M4 11l8-7l8 7v9h-5.5v-6h-5v6H4z",
  book: "M12 7c-2-2-5-2.5-9-2v13c4-.5 7 0 9 2c2-2 5-2.5 9-2V5c-4-.5-7 0-9 2v13",
  log: "M9 6h11M9 12h11M9 18h7M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  settings: "M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.5a2.5 2.5 0 1 0 .01 0M9.5 14.5a2.5 2.5 0 1 0 .01 0",
  smile: `${RING}M8 14c2 3 6 3 8 0M9 9.5v.5M15 9.5v.5`,
  clock: `${RING}M12 7v5l3 2`,
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  person: "M12 4a4 4 0 1 0 .01 0M4.5 20c1-7 14-7 15 0",
  people:
    "M9 5a3.5 3.5 0 1 0 .01 0M2.5 20c.5-7 12.5-7 13 0M16 5.5a3.3 3.3 0 0 1 0 6M18 15c2 .7 3.3 2.5 3.5 5",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3M12 8V4M9 13v2M15 13v2",
  away: "M3 9c5-5 13-5 18 0M6.5 13c3-3 8-3 11 0M12 18v.1M4 3l16 17",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4l-4 4",
  flag: "M6 21V4M6 5c4-3 8 3 13 0v9c-5 3-9-3-13 0",
  learn: "M2 9.5L12 5l10 4.5L12 14zM6 12v4.5c3 3 9 3 12 0V12",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  puzzle: "M4 8h4.5a2.7 2.7 0 1 1 3 0H16v4.5a2.7 2.7 0 1 1 0 3V20H4z",
  review: "M4 4v16h16M8 15l3.5-5l3.5 3l5-7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4l4 4M7 11H5v10h14V11h-2",
  phone: "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M11 17.5h2",
  download: "M12 4v11M7 11l5 5l5-5M5 20h14",
  folder: "M3 6h6l2 2.5h10V19H3z",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  pad: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9 7.5h6M9 12.5h.1M15 12.5h.1M9 17h.1M15 17h.1",
  printer: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  again: "M5 12a7.5 7.5 0 1 0 2.5-5.6L4 9M4 4v5h5",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  calendar: "M4 6h16v14H4zM4 11h16M8 3.5v4M16 3.5v4",
  hello: `${RING}M8 13h8c0 5-8 5-8 0M9 9v.5M14 9.5h2.5`,
  nice: "M8 11l3.5-7.5c2 0 3 1.5 2.5 3.5l-.5 2.5H19q1.5.5 1.3 2l-1.3 7q-.5 1.5-2 1.5H8zM8 11H4v9h4",
  wow: `${RING}M9 9v.5M15 9v.5M12 13a2 2.2 0 1 0 .01 0`,
  oops: `${RING}M7.5 8.5l2.5 1.5l-2.5 1.5M16.5 8.5L14 10l2.5 1.5M9 16q3-2 6 0`,
  thinking: `${RING}M8 12h.1M12 12h.1M16 12h.1`,
  thanks: "M12 20C-2 11 6 .5 12 8c6-7.5 14 3 0 12",
};

/** @typedef {keyof typeof STROKES} GlyphName */

/** @param {GlyphName} name */
export function glyph(name) {
  return drawIcon(STROKES[name], name);
}
