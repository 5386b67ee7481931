/** How the page reaches its tables: a server, unless `site/start.js` puts a worker in its place. */

export { onSite } from "../kit/site.js";

const PATIENCE_MS = 15_000;

/**
 * @typedef {object} Line a table's feed
 * @property {() => boolean} ping asks for a sign of life, and says whether one is to be expected
 * @property {() => void} close
 *
 * @typedef {object} LineListener
 * @property {(message: import("../wire.js").Push) => void} heard
 * @property {() => void} lost
 *
 * @typedef {object} Transport
 * @property {(path: string, init: RequestInit) => Promise<Response>} request
 * @property {(table: string, greeting: object, listener: LineListener) => Line} connect
 */

/** @type {Transport} */
let transport = {
  request: (path, init) =>
    fetch(`api/${path}`, { signal: AbortSignal.timeout(PATIENCE_MS), ...init }),

  connect(table, greeting, { heard, lost }) {
    const address = new URL(`api/tables/${table}/socket`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send(JSON.stringify(greeting));
    socket.onmessage = ({ data }) => heard(JSON.parse(data));
    socket.onclose = lost;
    return {
      ping() {
        if (socket.readyState !== WebSocket.OPEN) return false;
        socket.send(JSON.stringify({ type: "ping" }));
        return true;
      },
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },
};

/** @param {Transport} other */
export function useTransport(other) {
  transport = other;
}

/**
 * @param {string} path under `api/`
 * @param {RequestInit} [init]
 */
export function request(path, init = {}) {
  return transport.request(path, init);
}

/** @type {Transport["connect"]} */
export function connect(table, greeting, listener) {
  return transport.connect(table, greeting, listener);
}
