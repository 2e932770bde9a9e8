import { expect, onTestFinished, test } from "vitest";
import { expectFit, useBrowser } from "../../../../test/support/browser.ts";
import { cli } from "../../../../test/support/cli.ts";
import { shipModel } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { createDemo, listRuns, readLog, showRun, startRun, waitForRun } from "../../../core/src/index.ts";
import { scriptedModel, throws, usage } from "../../../core/src/testing/index.ts";
import { project as backlogOf } from "../../../core/test/backlog/harness.ts";
import { project } from "../overnight/support.ts";
import { shows, startApp } from "./support.ts";

const open = useBrowser();
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("a ship is started, reviewed by keyboard, revised with its comments, and landed", async () => {
  const { cwd, args, model } = await createDemo();
  const user = cli(cwd);
  const { runsDir } = user;
  const app = await startApp(user);
  const opened = await open(app.url);
  const { page } = opened;
  await shows(page, "h2", "No runs yet");

  await page.click(".top .button");
  await page.getByLabel("Work item").fill(args.item);
  await page.getByLabel("Check").fill(args.check);
  await page.getByLabel("Model").fill(model);
  await page.reload();
  expect(await page.getByLabel("Work item").inputValue()).toBe(args.item);
  await expectFit(opened, "app-start");
  await button(page, "Start").dblclick();
  await shows(page, "#verdict .badge", "shipped");
  await shows(page, "#change .caption", "Commit");
  const [{ runId }, ...others] = listRuns({ runsDir }).runs;
  expect(others).toEqual([]);

  await page.click(".top >> text=Inbox");
  await shows(page, `#run-${runId}`, "ready to land");
  await page.click(`#run-${runId} a`);
  await page.focus('[data-path="slugify.js"] button[tabindex="0"]');
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.type("Keep <b>accents</b>.");
  await page.keyboard.press("Escape");
  await page.click('[data-path="README.md"] .add button');
  await page.keyboard.type("Show one here.");
  await page.reload();
  expect(await page.$$eval(".comment textarea", (all) => all.map(({ value }) => value))).toEqual([
    "Show one here.",
    "Keep <b>accents</b>.",
  ]);
  await page.click("#round-1 > summary");
  await shows(page, "#round-1 .add", "replace");
  await expectFit(opened, "app-review");

  await page.fill("#filter", "Cats--dogs");
  await shows(page, ".reply mark", "cats--dogs");
  await page.click("text=2 comments to send");
  await button(page, "Send as one revision").dblclick();
  await shows(page, "#change summary", "Since the earlier commit");
  const { runs } = listRuns({ runsDir });
  expect(runs.map(({ workflow }) => workflow)).toEqual(["revise", "ship"]);
  const { request } = showRun(runs[0].runId, { runsDir }).records.find(({ kind }) => kind === "revision").data;
  expect(request).toMatch(
    /slugify\.js:3\n> const words.*\nKeep <b>accents<\/b>\.\n\nREADME\.md:8\n> .*\nShow one here\./,
  );

  await page.goto(app.at(`/runs/${runId}`));
  expect([await button(page, "Land").count(), await page.locator(".comment").count()]).toEqual([0, 0]);
  await page.click("text=Open the latest revision");
  await button(page, "Land").click();
  await shows(page, "#verdict .badge", "landed");
  expect(git(cwd, "show", "main:slugify.js")).toContain("normalize");
  await page.click(".top >> text=Inbox");
  await shows(page, "summary", "3 with nothing left to do");
  expect(opened.problems).toEqual([]);
});

test("a page that watches a ship ends as a fresh one, and its Land outlasts a failed revision", async () => {
  const user = cli(tempRepo());
  const { cwd, runsDir } = user;
  const [reviewing, seen] = [Promise.withResolvers(), Promise.withResolvers()];
  onTestFinished(seen.resolve);
  const verdict = () => reviewing.resolve() || seen.promise.then(() => "SHIP");
  const args = { item: "Add a greeting" };
  const ended = startRun("ship", { cwd, runsDir, args, scriptedModel: shipModel({ answers: { verdict } }) });
  const [app] = await Promise.all([startApp(user), reviewing.promise]);
  const { page } = await open(app.at(`/runs/${listRuns({ runsDir }).runs[0].runId}`));
  await shows(page, "#change .caption", "so far");

  seen.resolve();
  const { runId } = await ended;
  await shows(page, "#verdict .badge", "shipped");
  const outline = () => page.$$eval("h2, [data-slot]", (all) => all.map((one) => one.dataset.slot ?? one.textContent));
  const watched = await outline();
  await page.reload();
  expect(watched).toEqual(await outline());

  const failing = shipModel({ answers: { implement: throws("no route") } });
  await startRun("revise", { cwd, runsDir, args: { run: runId, request: "Greet twice." }, scriptedModel: failing });
  await page.click("text=A later revision");
  await shows(page, "#change", "Greet twice.");
  await page.click(`#actions >> text=run ${runId}`);
  await page.click("#change button.gutter");
  await page.keyboard.type("Louder.");
  await page.getByLabel("I have read the points above").check();
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await button(page, "Land").click();
  expect(await asked).toContain("You have not sent your comments");
  expect(await page.getAttribute("#land-read", "aria-busy")).toBeNull();
});

const LIVE = `await agent("Plan.", { as: "planner" });
  await agent("Plan more.", { as: "planner" });
  const schema = { type: "object", required: ["name", "size", "fast", "tags"], properties: {
    name: { type: "string", minLength: 3 }, size: { type: "integer" }, fast: { type: "boolean" },
    tags: { type: "array", items: { enum: ["a", "b"] } }, place: { type: "object", properties: { zone: { enum: [1, 2] } } } } };
  const answer = await input("How <i>exactly</i>?", { schema });
  phase("waiting at the gate"); log("got " + answer.name);
  await sh('until [ -e "$GATE/open" ] || [ ! -d "$GATE" ]; do sleep 0.1; done', { label: "gate" });
  return answer;`;

test("a run is given more budget, answered, steered, stopped and resumed, and outlives the app", async () => {
  const user = project({ scripts: { live: LIVE } });
  const { cwd, runsDir } = user;
  const app = await startApp(user);
  const opened = await open(app.url);
  const { page } = opened;
  const costly = scriptedModel(() => usage("Planned.", 1000, 1.5));
  const { runId } = await startRun("live", { cwd, runsDir, model: "scripted/demo", budget: 1, scriptedModel: costly });
  await shows(page, `#run-${runId}`, /failed.*budget.*\$1\.50/is);
  await expectFit(opened, "app-home");

  await page.click(`#run-${runId} a`);
  expect(await page.getByLabel("Budget in all").inputValue()).toBe("3");
  await button(page, "Resume").click();
  await shows(page, "h2", "How <i>exactly</i>?");
  await page.getByLabel("name").fill("x");
  await page.getByLabel("size").fill("12");
  for (const name of ["No", "b", "2"]) await page.getByLabel(name, { exact: true }).check();
  await button(page, "Answer").click();
  await shows(page, ".asking .notice", "The answer was not taken");
  await page.reload();
  await expectFit(opened, "app-question");
  await page.getByLabel("name").fill("123");
  await button(page, "Answer").click();

  await shows(page, "#now", /waiting at the gate.*got 123/s);
  await page.getByLabel("Tell the agent").fill("Mind the tests.");
  await button(page, "Steer").dblclick();
  await shows(page, ".activity", "Mind the tests.");
  await expectFit(opened, "app-live");
  await button(page, "Stop the run").click();
  await shows(page, "#verdict .badge", "interrupted");
  await button(page, "Resume").click();
  await shows(page, "#verdict .badge", "running");

  app.child.kill("SIGINT");
  expect(await app.done).toMatchObject({ code: 0 });
  await shows(page, "#trouble", "Start it again with: workflows ui");
  user.open();
  const result = { name: "123", size: 12, fast: false, tags: ["b"], place: { zone: 2 } };
  expect(await waitForRun(runId, { runsDir })).toMatchObject({ status: "finished", result });
  expect(readLog(runId, { runsDir }).entries.filter(({ type }) => type === "steer")).toHaveLength(1);
});

test("a backlog shows its merge queue while it works, and then its items, each with a page of its own", async () => {
  const user = cli(tempDir());
  const [resolving, seen] = [Promise.withResolvers(), Promise.withResolvers()];
  onTestFinished(seen.resolve);
  const items = { a: "list a", b: "list b", c: "block c", d: "---\nafter: [c]\n---\nadd d", e: "crash e" };
  const first = ({ label }) => (label === "resolve" ? resolving.resolve() || seen.promise : undefined);
  const ended = backlogOf(items, { runsDir: user.runsDir, first }).backlog();
  const [app] = await Promise.all([startApp(user), resolving.promise]);
  const opened = await open(app.url);
  const { page } = opened;
  await page.click(".runs li:has(.badge.busy) a");
  await shows(page, ".queue li", /list [ab] landing/);
  await shows(page, "#change .caption", "The commits so far");

  seen.resolve();
  await ended;
  await shows(page, "#verdict .badge.mixed", "partial");
  expect(await page.locator(".items .badge").allTextContents()).toEqual([
    "on branch",
    "on branch",
    "blocked",
    "skipped",
    "failed",
  ]);
  await shows(page, ".items tr", "It comes after c, which was blocked");
  await shows(page, ".items tr", "after a conflict was resolved");
  await shows(page, ".tree", /3 files.*a\.txt.*b\.txt.*list\.txt/);
  await expectFit(opened, "app-backlog");
  await page.click(".items >> text=block c");
  await shows(page, ".reason", "Which one?");
  await shows(page, "#revise h2", "Answer the agent");
  await page.goBack();
  await page.click(".items >> text=crash e");
  await shows(page, "#revise h2", "Say how to go on");
  await page.goBack();
  await page.click(".items >> text=list a");
  await shows(page, "h1", "list a");
  expect(await page.locator("form [type=submit]").allTextContents()).toEqual(["Land", "Drop", "Send as one revision"]);
});
