/** A static site's first script. The engine loads while the rest of the page comes and is used. */

import { useTransport } from "../app/transport.js";
import { engine } from "./engine.js";

// browser-check.js has run by now.
if (document.getElementById("too-old")?.hidden) {
  useTransport(engine);
  engine.start();
}
