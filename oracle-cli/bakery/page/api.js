// Calls to the server.

/** @import { Conflict, Diagnostic, Params, Reading, Views } from "./types.js" */

/** The overlay that this page shows and edits. It is empty for none, and null for those of the command. */
export const overlay = new URLSearchParams(location.search).get("overlay");

export class Refusal extends Error {
  /** @param {string} message @param {Diagnostic[]} diagnostics @param {Conflict} [conflict] @param {Reading[]} [cells] */
  constructor(message, diagnostics = [], conflict, cells) {
    super(message);
    this.diagnostics = diagnostics;
    this.conflict = conflict;
    this.cells = cells;
  }
}

/** Empty parameters are left out. @param {Params} params */
export function query(params) {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  return given.length ? `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : "";
}

/** It asks for the page's overlay, unless `params` names another. @param {string} name @param {Params} params */
export function address(name, params) {
  const own = query(params);
  return `api/${name}${own}${overlay === null || params.overlay ? "" : `${own ? "&" : "?"}${new URLSearchParams({ overlay })}`}`;
}

/** @param {string} name @param {Params} params @param {RequestInit} [options] */
export async function call(name, params, options) {
  const response = await fetch(address(name, params), options).catch(() => {
    throw new Refusal("the Bakery is not running; start it again with `oracle bakery`");
  });
  if (response.ok) return response;
  if (response.headers.get("content-type") !== "application/json")
    throw new Refusal((await response.text()) || response.statusText);
  const { message, diagnostics, conflict, cells } = await response.json();
  throw new Refusal(message, diagnostics, conflict, cells);
}

/** @param {string} name @param {object} body */
export async function post(name, body) {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return (await call(name, {}, options)).json();
}

/** @template {keyof Views} N @param {N} name @param {Params} params @returns {Promise<Views[N]>} */
export async function get(name, params = {}) {
  return (await call(name, params)).json();
}

/** The ids of all records that a search finds, but for abstract ones. @param {Params} params @returns {Promise<string[]>} */
export async function allIds(params) {
  return (await call("list", { ...params, ids: true })).json();
}
