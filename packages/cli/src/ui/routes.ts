import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { readInbox, repositoryRoot, type WorkflowError } from "@workflows/core";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Assets } from "../report/assets.ts";
import { withPlainTexts } from "../report/read-report.ts";
import { drawShell, drawSlot, filled } from "../report/render.tsx";
import { RUN_ACTIONS, shipFrom } from "./actions.ts";
import { guard } from "./guard.ts";
import type { QueuedRuns } from "./queued-runs.ts";
import { commandRunner, type Invocation } from "./run-command.ts";
import { runPages } from "./run-pages.ts";
import { doorPage, problemPage, type Site } from "./views/frame.tsx";
import { homePage } from "./views/home.tsx";
import { shipPage } from "./views/ship-page.tsx";

const RUN = "/runs/:id{[0-9A-Za-z-]+}";
/** In bytes: a text argument's 8 MB, as a form encodes it. */
const LARGEST_FORM = 25_000_000;

export function routes(given: { token: string; port: number; assets: Assets; queued?: QueuedRuns }): Hono {
  const { token, port, assets, queued } = given;
  const site: Site = { assets, href: (path, query = {}) => `${path}?${new URLSearchParams({ token, ...query })}` };
  const pageOf = runPages(site, queued);
  const runCommand = commandRunner(queued?.url);
  const app = new Hono();
  app.use(guard({ token, port, policy: assets.policy, door: drawShell(doorPage(site)).markup }));

  // A page that is open asks again and again, with the version that it has.
  const shown = (context: Context): string | undefined => context.req.header("X-Version");

  app.get("/", async (context) => {
    const problems: string[] = [];
    const inQueue = await queued
      ?.list()
      .catch(({ message }: Error) => void problems.push(`Queued runs are not listed: ${message}`));
    const inbox = await readInbox({ queued: inQueue });
    problems.push(...inbox.unreadable.map(({ problem }) => problem));
    const { markup } = drawShell(
      homePage(site, inbox, { problems: withPlainTexts(problems), all: context.req.query("all") !== undefined }),
    );
    const version = hash("sha1", markup);
    return shown(context) === version ? context.body(null, 204) : context.html(markup, 200, { "X-Version": version });
  });

  app.get("/ship", async (context) => {
    const { runs } = await readInbox();
    const folders = [...new Set(runs.flatMap(({ repository }) => repository ?? []))].filter(existsSync);
    const asked = context.req.query("folder");
    const folder = asked ?? (repositoryRoot() ? undefined : folders[0]) ?? process.cwd();
    // The folder that is offered changes with each new run, and a draft must outlast that.
    const page = shipPage(site, { draft: asked ?? process.cwd(), folder, folders, canQueue: queued !== undefined });
    return context.html(drawShell(page).markup);
  });

  app.get(RUN, async (context) => {
    const page = await pageOf(context.req.param("id"));
    if (shown(context) === page.version) return context.body(null, 204);
    let markup = "";
    for await (const piece of filled(page, (name) => shown(context) === undefined && name.startsWith("change")))
      markup += piece;
    return context.html(markup, 200, { "X-Version": page.version });
  });

  app.get(`${RUN}/slots`, async (context) => {
    const page = await pageOf(context.req.param("id"));
    const names = context.req.queries("name") ?? [...page.slots.keys()].filter((name) => name.startsWith("call-"));
    const drawn: [string, string][] = [];
    for (const name of names) drawn.push([name, await drawSlot(page, name)]);
    return context.json(drawn);
  });

  async function act(context: Context, invocationOf: (form: URLSearchParams) => Invocation): Promise<Response> {
    const form = new URLSearchParams(await context.req.text());
    const { runId, said } = await runCommand({ ...invocationOf(form), once: form.get("once") ?? undefined });
    return context.json({ said, href: runId && site.href(`/runs/${runId}`) });
  }
  app.post(
    "*",
    bodyLimit({ maxSize: LARGEST_FORM, onError: (context) => context.text("the text is over 8 MB; shorten it", 413) }),
  );
  app.post("/ship", (context) => act(context, shipFrom));
  for (const [name, action] of Object.entries(RUN_ACTIONS)) {
    app.post(`${RUN}/${name}`, async (context) => {
      const { run } = (await pageOf(context.req.param("id") as string)).report;
      return act(context, (form) => action(run, form));
    });
  }

  function refuse(context: Context, status: 400 | 404 | 500, message: string): Response {
    const isPage = context.req.header("Accept")?.includes("text/html");
    return isPage ? context.html(drawShell(problemPage(site, message)).markup, status) : context.text(message, status);
  }
  app.notFound((context) => refuse(context, 404, "there is no such page"));
  app.onError((error, context) => {
    const { code } = error as WorkflowError;
    return refuse(
      context,
      code === "no-run" ? 404 : code === "usage" || code === "ambiguous-run" ? 400 : 500,
      error.message,
    );
  });
  return app;
}
