/** Taking and leaving seats, in ways that are safe to repeat. */

import { call, Refusal } from "./api.js";
import { forgetTable, knownTable } from "./store.js";

/**
 * Leave a table with every seat that this browser holds there, and forget it.
 * @param {string} id
 */
export async function leaveTable(id) {
  const { tokens, hostToken } = knownTable(id);
  for (const token of tokens.length || !hostToken ? tokens : [hostToken]) {
    try {
      await call("POST", `tables/${id}/leave`, { token });
    } catch (error) {
      // The token has already ended, or the whole table has.
      if (!(error instanceof Refusal && [401, 404, 410].includes(error.status))) throw error;
    }
  }
  forgetTable(id);
}
