/** "With friends" on the static site, which has no server to seat them. */

import { h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { friendsServer } from "../../kit/site.js";
import { t } from "../../kit/words.js";
import { glyph } from "../icons.js";
import { actions, button } from "../widgets.js";

/** @param {() => void} shareDevice sets up a game for several people on this device */
export function explainFriends(shareDevice) {
  const host = friendsServer && new URL(friendsServer).host;
  const props = { class: "button primary", href: friendsServer };
  const share = () => {
    sheet.close();
    shareDevice();
  };
  const sheet = openSheet(
    t("ui.start.friends"),
    h("p", null, t(host ? "site.friends.server" : "site.friends.none", { host })),
    actions(
      button(t("site.friends.here"), share, { look: host ? "" : "primary", icon: "people" }),
      Boolean(host) && h("a", props, glyph("globe"), t("site.friends.go")),
    ),
  );
}
