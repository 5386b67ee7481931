/** The page's end of the worker that runs the tables: a transport, and how the worker is doing. */

/** @import { Line, LineListener } from "../app/transport.js" */

/** Answers that the build wrote as files, so that Home need not wait for the engine. */
const STATIC = /^(games$|words\/)/;
/** HTTP's Failed Dependency. Nobody repeats a request that gets it. */
const NO_ENGINE = 424;
/** A worker that hangs while it starts, or is killed for its memory, tells nobody. */
const SILENCE_MS = 120_000;

/** It fires "change" whenever one of its public fields does. */
class Engine extends EventTarget {
  /** @type {"starting" | "ready" | "failed"} */
  state = "starting";
  /** @type {{done: number, total: number} | undefined} The bytes of a download under way. */
  download;
  /** @type {string | undefined} What is wrong, as the end of a key under `server.site`. */
  trouble;
  /** Whether the player has asked for something that waits for the engine to start. */
  awaited = false;

  /** @type {Worker | undefined} */
  #worker;
  #count = 0;
  #watchdog = 0;
  /** @type {Map<number, (response: Response) => void>} */
  #requests = new Map();
  /** @type {Map<number, LineListener>} */
  #lines = new Map();

  start() {
    this.#change({ state: "starting", trouble: undefined });
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data: [kind, ...parts] }) => this.#hear(kind, parts);
    // Only a script that could not be fetched gives a bare event.
    this.#worker.onerror = (event) => this.#fail(event.message ? "start" : "download");
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * @param {string} path
   * @param {RequestInit} init
   * @returns {Promise<Response>}
   */
  async request(path, { method = "GET", headers, body }) {
    if (STATIC.test(path)) return fetch(`api/${path}.json`);
    const token = new Headers(headers).get("Authorization")?.replace("Bearer ", "");
    const bytes = await new Response(body).arrayBuffer();
    // A player who asks for a game after a failure means to try again.
    if (this.state === "failed" && method !== "GET") this.start();
    if (this.state === "failed") return this.#refusal();
    // Only Home reads anything that the player has not asked for.
    const asked = method !== "GET" || !["", "#", "#/"].includes(location.hash);
    if (this.state === "starting" && asked) this.#change({ awaited: true });
    const number = ++this.#count;
    this.#worker?.postMessage(["request", number, method, path, token, new Uint8Array(bytes)]);
    return new Promise((answer) => this.#requests.set(number, answer));
  }

  /**
   * @param {string} table
   * @param {object} greeting
   * @param {LineListener} listener
   * @returns {Line}
   */
  connect(table, greeting, listener) {
    const number = ++this.#count;
    this.#lines.set(number, listener);
    this.#worker?.postMessage(["watch", number, table, JSON.stringify(greeting)]);
    if (this.state === "failed") setTimeout(() => this.#refuseLines());
    return {
      // A worker can't be cut off, but a tab that slept has missed the other tabs' news.
      ping: () => {
        this.#worker?.postMessage(["changed", table]);
        return false;
      },
      close: () => {
        this.#lines.delete(number);
        this.#worker?.postMessage(["unwatch", number]);
      },
    };
  }

  /**
   * @param {string} kind
   * @param {any[]} parts
   */
  #hear(kind, parts) {
    if (kind === "answer") {
      const [number, status, type, body] = parts;
      const headers = { "Content-Type": `${type}; charset=utf-8` };
      this.#requests.get(number)?.(new Response(body, { status, headers }));
      this.#requests.delete(number);
    }
    if (kind === "push") this.#lines.get(parts[0])?.heard(JSON.parse(parts[1]));
    if (kind === "download") this.#change({ download: parts[0] });
    if (kind === "storage") this.#change({ trouble: parts[0] });
    if (kind === "ready") this.#change({ state: "ready", awaited: false });
    if (kind === "failed") this.#fail(parts[0]);
  }

  #expectNews() {
    clearTimeout(this.#watchdog);
    if (this.state !== "starting") return;
    const giveUp = () => (document.hidden ? this.#expectNews() : this.#fail("start"));
    this.#watchdog = setTimeout(giveUp, SILENCE_MS);
  }

  /** @param {string} why */
  #fail(why) {
    const trouble = this.state === "ready" ? "stopped" : why;
    this.stop();
    this.#change({ state: "failed", trouble, download: undefined, awaited: false });
    for (const answer of this.#requests.values()) answer(this.#refusal());
    this.#requests.clear();
    this.#refuseLines();
  }

  get #message() {
    return { key: `server.site.${this.trouble}`, values: {} };
  }

  #refusal() {
    return new Response(JSON.stringify({ message: this.#message }), { status: NO_ENGINE });
  }

  #refuseLines() {
    for (const { heard } of [...this.#lines.values()]) {
      heard({ type: "refused", status: NO_ENGINE, reason: "", message: this.#message });
    }
  }

  /** @param {Partial<Pick<Engine, "state" | "download" | "trouble" | "awaited">>} news */
  #change(news) {
    Object.assign(this, news);
    this.#expectNews();
    this.dispatchEvent(new Event("change"));
  }
}

export const engine = new Engine();
