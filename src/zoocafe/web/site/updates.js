/** The page's side of the service worker: keeping the site for offline use, and its updates. */

import { siteVersion } from "../kit/site.js";
import { engine } from "./engine.js";

const LOOK_AGAIN_MS = 60_000;

/** It fires "change" when `offline` or `waiting` does. */
class Updates extends EventTarget {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #looked = Infinity;

  /** Whether the whole site is kept on this device. */
  get offline() {
    return Boolean(this.#registration?.active);
  }

  /** Whether a new version is here, whole. */
  get waiting() {
    return Boolean(this.#registration?.active && this.#registration.waiting);
  }

  /** Over plain HTTP, and in some private windows, a browser allows no service worker. */
  async start() {
    const workers = navigator.serviceWorker;
    if (!workers) return;
    workers.addEventListener("controllerchange", () => void reloadIfOutdated());
    // Waiting for the engine keeps the two from downloading the same bundles.
    while (engine.state === "starting" || (engine.trouble === "download" && !workers.controller)) {
      await new Promise((wake) => engine.addEventListener("change", wake, { once: true }));
    }
    addEventListener("online", () => void this.#look());
    document.addEventListener("visibilitychange", () => this.lookIfDue());
    await this.#look();
  }

  /** An installed app may stay open for weeks, so opening it is not the only time to ask. */
  lookIfDue() {
    if (Date.now() - this.#looked > LOOK_AGAIN_MS) void this.#look();
  }

  /** @returns {Promise<boolean>} false if another tab is open. Otherwise the page will reload. */
  apply() {
    const { port1, port2 } = new MessageChannel();
    this.#registration?.waiting?.postMessage("take over", [port2]);
    return new Promise((answer) => {
      port1.onmessage = ({ data }) => answer(data);
    });
  }

  async #look() {
    this.#looked = Date.now();
    try {
      const options = /** @type {const} */ ({ updateViaCache: "none" });
      const registration = await navigator.serviceWorker.register("service-worker.js", options);
      this.#registration = registration;
      const changed = () => this.dispatchEvent(new Event("change"));
      const follow = () => registration.installing?.addEventListener("statechange", changed);
      registration.onupdatefound = follow;
      follow();
      changed();
      if (registration.active) await registration.update();
    } catch {
      // Offline, or refused. The site works as it is, and the next visit asks again.
    }
  }
}

/** The page's files come from another service worker from here on. */
async function reloadIfOutdated() {
  if ((await (await fetch("site/version.json")).json()) !== siteVersion) location.reload();
}

export const updates = new Updates();
