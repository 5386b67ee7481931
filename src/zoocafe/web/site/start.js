/** A static site's first script. The engine loads while the rest of the page comes and is used. */

import { useTransport } from "../app/transport.js";
import { engine } from "./engine.js";

// browser-check.js has run by now.
if (document.getElementById("too-old")?.hidden) {
  useTransport(engine);
  engine.start();
  // Safari freezes a page that is left, for its Back button. A worker that is frozen in the
  // middle of a transaction would lock every later visit out of the database.
  addEventListener("pagehide", () => engine.stop());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
