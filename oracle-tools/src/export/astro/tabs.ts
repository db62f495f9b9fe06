// Keeps the open tabs of `astro dev` current.
//
// Vite tells only the connected tabs to reload, and a tab that is loading is not connected. So each page is stamped with
// the last reload before its request. It sends the stamp back once it connects, and reloads if there has been another.
//
// If the content changes while a request is loading it, Astro keeps what that request loaded. So once no request is left, it
// is made to load the content again.

import { randomUUID } from "node:crypto";
import type { HookParameters } from "astro";
import { LOAD_AGAIN } from "./project";

export type DevServer = HookParameters<"astro:server:setup">["server"];

/** A browser shows a page the `Server-Timing` header of its own response, and no other. */
const SEND_STAMP = `
createHotContext("/oracle-tabs").send("oracle:loaded", {
  stamp: performance.getEntriesByType("navigation")[0]?.serverTiming?.find(({ name }) => name === "oracle")?.description,
});`;

/** Adds to Vite's own client, because Astro's error pages run no other script. */
export const tabsPlugin = {
  name: "oracle-tabs",
  apply: "serve" as const,
  transform: {
    filter: { id: /\/vite\/dist\/client\/client\.mjs(\?|$)/ },
    handler: (code: string) => code + SEND_STAMP,
  },
};

/** What makes Astro's overlay show a report. The overlay takes its message for HTML. */
function overlay(report: string) {
  const text = report.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const message = `<pre style="margin: 0; white-space: pre-wrap; overflow-wrap: anywhere">${text}</pre>`;
  return { type: "error" as const, err: { name: "Pool Oracle", title: "The content has errors", message, stack: report } };
}

/** Gives a function that shows the compiler's report in every tab, or clears it. */
export function connectTabs({ ws, middlewares, watcher }: DevServer): (report: string | undefined) => void {
  let stamp = randomUUID();
  let shown: string | undefined;
  let [pagesInFlight, mayBeStale] = [0, false];

  function show(report: string): void {
    for (const client of ws.clients) client.send(overlay(report));
  }

  const send = ws.send.bind(ws) as (...message: unknown[]) => void;
  ws.send = (...message: unknown[]) => {
    const { type } = message[0] as { type?: string };
    if (type === "full-reload") {
      stamp = randomUUID();
      mayBeStale ||= pagesInFlight > 0;
    }
    // Astro may fail on the same wrong page. The compiler's report says more.
    if (type === "error" && shown) return show(shown);
    send(...message);
  };

  middlewares.use((request, response, next) => {
    if (request.headers.accept?.includes("text/html")) {
      pagesInFlight++;
      response.once("close", () => {
        if (--pagesInFlight > 0 || !mayBeStale) return;
        mayBeStale = false;
        watcher.emit("change", LOAD_AGAIN);
      });
    }
    response.appendHeader("Server-Timing", `oracle;desc="${stamp}"`);
    next();
  });
  ws.on("oracle:loaded", (page: { stamp?: string }, client) => {
    if (page.stamp !== undefined && page.stamp !== stamp) client.send({ type: "full-reload" });
    else if (shown) client.send(overlay(shown));
  });

  return (report) => {
    const wasShown = shown !== undefined;
    shown = report;
    if (report) show(report);
    else if (wasShown) ws.send({ type: "full-reload" });
  };
}
