/** @import { Message } from "../kit/types.js" */
/** @import { Route } from "../wire.js" */
import { onSite, request } from "./transport.js";

const RETRY_FIRST_MS = 300;
const RETRY_MOST_MS = 4000;
const TOO_LARGE = 413;

/** How far the server's clock is ahead of this device's. */
let skew = 0;

/** The time by the server's clock, to within a second or so. A device's own may be days out. */
export function serverTime() {
  return Date.now() + skew;
}

/** An error from the server. Status 0 means that no answer came. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Message} [said]
   */
  constructor(status, said = { key: "ui.error.unreachable", values: {} }) {
    super(said.key);
    this.status = status;
    this.said = said;
  }

  /** Whether the same request may well succeed in a moment. */
  get passing() {
    return [0, 408, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * @template {string} Method
 * @template {string} Path
 * @param {Method} method
 * @param {Path} path under `api/`
 * @param {{token?: string, body?: Route<`${Method} ${Path}`>["body"]}} [parts] a Blob is sent as
 *   it is, the rest as JSON
 * @returns {Promise<Route<`${Method} ${Path}`>["answer"]>}
 */
export async function call(method, path, { token, body } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let response;
  let answer;
  try {
    response = await request(path, { method, headers, body: sent });
    answer = await response.json();
  } catch {
    // No answer, or a proxy's page in place of one.
  }
  if (!response || !(response.ok ? answer : answer?.message?.key)) {
    // Whatever status a proxy gives, such as 502 or 530, says nothing of the table or the token.
    throw new Refusal(response?.status === TOO_LARGE ? TOO_LARGE : 0);
  }
  if (!onSite) skew = Date.parse(response.headers.get("Date") ?? "") - Date.now() || skew;
  if (!response.ok) throw new Refusal(response.status, answer.message);
  return answer;
}

/**
 * How long to wait after some failures. The jitter spreads a crowd that lost the server together.
 * @param {number} failures
 */
export function retryDelay(failures) {
  return Math.min(RETRY_FIRST_MS * 2 ** failures, RETRY_MOST_MS) * (0.7 + Math.random() * 0.3);
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((wake) => setTimeout(wake, ms));
}

/**
 * Repeats a request that is safe to repeat, until it is answered or the screen is left.
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} [signal]
 * @param {number} [tries] at most
 * @returns {Promise<T>}
 */
export async function insist(request, signal, tries = Infinity) {
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Refusal && error.passing) || failures + 1 >= tries) throw error;
    }
    await sleep(retryDelay(failures));
    signal?.throwIfAborted();
  }
}
