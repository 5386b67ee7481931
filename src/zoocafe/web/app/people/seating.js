/** Taking and leaving seats, in ways that are safe to repeat. */

import { call, insist, Refusal } from "../api.js";
import { addTokens, dropTokens, knownTable, noteTable } from "../device/store.js";

const TOKEN_BYTES = 24;
const TRIES = 4;

/** A token made here can be stored before it is sent, so a lost answer loses no seat. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Seat one more person from this browser. Until the server has answered, every tab and every
 * retry sends the same token, and so gets the same seat. A host's first seat hosts.
 * @param {string} id
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
export async function takeSeat(id, name, signal) {
  const { joining: earlier, hostToken, tokens } = knownTable(id);
  const token = earlier ?? newToken();
  noteTable(id, { joining: token });
  const request = {
    body: { name: name.trim(), token },
    token: tokens.length ? undefined : hostToken,
  };
  try {
    await insist(() => call("POST", `tables/${id}/join`, request), signal, TRIES);
  } catch (error) {
    if (!(error instanceof Refusal) || error.passing) throw error;
    noteTable(id, { joining: undefined });
    // The earlier token may have had a seat, and lost it since.
    if (earlier && error.status === 401) return takeSeat(id, name, signal);
    throw error;
  }
  addTokens(id, [token]);
}

/**
 * Take up a seat that the server gave, if its answer never came.
 * @param {string} id
 * @returns {Promise<boolean>} whether there was one
 */
export async function recoverSeat(id) {
  const { joining: token } = knownTable(id);
  if (!token) return false;
  const table = await call("GET", `tables/${id}`, { token }).catch(() => null);
  if (table) addTokens(id, [token]);
  return Boolean(table);
}

/**
 * Leave a table with every seat that this browser holds there.
 * @param {string} id
 */
export async function leaveTable(id) {
  const { tokens, hostToken } = knownTable(id);
  const host = hostToken ? [hostToken] : [];
  for (const token of tokens.length ? tokens : host) {
    try {
      await call("POST", `tables/${id}/leave`, { token });
    } catch (error) {
      // The token has already ended, or the whole table has.
      if (!(error instanceof Refusal && [401, 404, 410].includes(error.status))) throw error;
    }
  }
  dropTokens([...tokens, ...host]);
}
