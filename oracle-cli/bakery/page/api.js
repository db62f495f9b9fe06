// Calls to the server.

/** @import { Conflict, Diagnostic, Params, Views } from "./types.js" */

export class Refusal extends Error {
  /** @param {string} message @param {Diagnostic[]} diagnostics @param {Conflict} [conflict] */
  constructor(message, diagnostics = [], conflict) {
    super(message);
    this.diagnostics = diagnostics;
    this.conflict = conflict;
  }
}

/** Empty parameters are left out. @param {Params} params */
export function query(params) {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  return given.length ? `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : "";
}

/** @param {string} name @param {Params} params @param {RequestInit} [options] */
export async function call(name, params, options) {
  const response = await fetch(`api/${name}${query(params)}`, options).catch(() => {
    throw new Refusal("the Bakery is not running; start it again with `oracle bakery`");
  });
  if (response.ok) return response;
  if (response.headers.get("content-type") !== "application/json")
    throw new Refusal((await response.text()) || response.statusText);
  const { message, diagnostics, conflict } = await response.json();
  throw new Refusal(message, diagnostics, conflict);
}

/** @template {keyof Views} N @param {N} name @param {Params} params @returns {Promise<Views[N]>} */
export async function get(name, params = {}) {
  return (await call(name, params)).json();
}

/** The ids of all records that a search finds, but for abstract ones. @param {Params} params @returns {Promise<string[]>} */
export async function allIds(params) {
  return (await call("list", { ...params, ids: true })).json();
}
