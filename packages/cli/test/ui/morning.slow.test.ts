// The app loses nothing that was typed, and shows each change as it stands now.
import { expect, onTestFinished, test } from "vitest";
import { expectFit, useBrowser } from "../../../../test/support/browser.ts";
import { cli } from "../../../../test/support/cli.ts";
import { PASSES, shipTurn } from "../../../../test/support/ship-script.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { listRuns, readLog, showRun, startRun } from "../../../core/src/index.ts";
import { scriptedModel, throws } from "../../../core/src/testing/index.ts";
import { project } from "../../../core/test/merge/harness.ts";
import { clockOf } from "../../src/report/clock.ts";
import { shows, startApp } from "./support.ts";

const open = useBrowser();
/** A landing takes its model from the run, and this one needs no credentials. */
const model = "scripted/demo";
const button = (page, name) => page.getByRole("button", { name, exact: true });
const comments = (page) => page.locator("#comments span").allTextContents();

async function morning(files) {
  const user = cli(tempDir());
  const p = project(files, user.runsDir);
  return { p, app: await startApp(user) };
}

test("comments survive a second tab and a revision, and a change lands only once it is read", async () => {
  const { p, app } = await morning({ "a.txt": "one\ntwo\n" });
  const judge = { answer: { answers: PASSES.with(6, "FAIL"), findings: ["7 FAIL a.txt:1 It is empty at times."] } };
  const answer = {
    text: "**Bold**, [a link](https://example.com) and <img src=x>.",
    notes: [],
    assumptions: ["Spanish."],
  };
  const implement = (text) => ({ files: { "a.txt": `${text}\ntwo\n` }, answer });
  const { runId, worktree } = await p.ship("Say uno", {}, { agents: { implement: implement("uno"), judge }, model });
  const opened = await open(app.at(`/runs/${runId}`));
  const { page } = opened;
  await shows(page, ".line .finding", "It is empty at times.");
  await shows(page, ".notice", /Assumed.*Spanish/s);
  expect(await page.locator("#summary .markdown").innerHTML()).toMatch(/<strong>Bold.*\[a link\].*&lt;img/);
  expect(page.url() + (await page.$$eval("a", (all) => all.map(({ href }) => href)))).not.toContain("token");
  await expectFit(opened, "app-read-first");

  const second = await page.context().newPage();
  await second.goto(page.url());
  for (const [tab, text] of [
    [page, ".add"],
    [second, ".same"],
  ]) {
    await tab.click(`#change ${text} button.gutter`);
    await tab.keyboard.type(text);
  }
  await page.reload();
  await expect.poll(() => comments(page)).toEqual([".add", ".same"]);
  await second.close();

  const revised = await p.run(
    "revise",
    { run: runId, request: "Again" },
    { agents: { implement: implement("eins"), judge } },
  );
  await page.click("text=Open the latest revision");
  for (const diff of ["#other-0", '[data-slot="change"]']) {
    await page.click(`${diff} .del button.gutter`);
    await page.keyboard.type(diff);
  }
  expect(await comments(page)).toEqual([".add", ".same", "#other-0", '[data-slot="change"]']);
  for (let left = 4; left > 0; left--) await page.click("#comments button");

  const failed = await p.run(
    "revise",
    { run: runId, request: "More" },
    { agents: { implement: { answer: throws("no") } } },
  );
  p.commit("By hand", { "b.txt": "" }, worktree);
  writeFiles(worktree, { "c.txt": "mine\n" });
  p.commit("More by hand", {}, worktree);
  await shows(page, "#change", /What would land now.*c\.txt/s);

  await page.getByLabel("Land on the remote").press("Enter");
  expect(await page.getByLabel("Land on the remote").isChecked()).toBe(true);
  await page.getByLabel("Land on the remote").uncheck();
  await button(page, "Land").click();
  expect(listRuns(p).runs).toHaveLength(3);
  await page.getByLabel("I have read").check();
  await button(page, "Land").click();
  await shows(page, "#verdict .badge", "landed");
  await page.goto(app.at(`/runs/${revised.runId}`));
  await shows(page, "#fate", "It has landed.");
  await page.goto(app.at(`/runs/${failed.runId}`));
  await shows(page, ".notice", "This revision did not land");
  expect([await page.locator("#fate").count(), opened.problems]).toEqual([0, []]);
});

test("a backlog's items are dropped, restored and landed from its page, and a search keeps its place", async () => {
  const { p, app } = await morning();
  const folder = tempDir({ "x.md": "Do x", "y.md": "Do y" });
  const implement = ({ prompts }) => ({ files: shipTurn(prompts).subject === "Do x" ? { "x.txt": "x\n" } : {} });
  const { runId, result } = await p.run("backlog", { folder }, { agents: { implement }, quick: true, model });
  const { page } = await open(app.at(`/runs/${runId}`));
  const row = (name) => page.locator(".items tbody tr", { hasText: `Do ${name}` });
  async function act(name, label, status) {
    await row(name).getByRole("button", { name: label }).click();
    await shows(page, "#verdict .badge", status);
    await page.goBack();
  }
  await act("x", "Drop", "dropped");
  await act("x", "Take the drop back", "restored");
  const agents = { implement: { files: { "y.txt": "y\n" } } };
  await p.run("revise", { run: result.items[1].runId, request: "Yes" }, { agents });
  await act("y", "Land", "landed");
  await shows(page, ".items tr", /Do y.*landed/s);
  expect(p.subjects()).toEqual(["Start", "Do y"]);

  await page.fill("#filter", "Implemented");
  await page.waitForURL(/#call-\d+$/);
  const found = await page.textContent("#matches");
  await page.click(".top >> text=Inbox");
  await shows(page, "h1", "Inbox");
  await page.goBack();
  await shows(page, "#matches", found);
});

test("a text for an agent that has ended is refused, and a start that is sent again makes one run", async () => {
  const user = cli(tempDir({ "two.js": 'await parallel(["Paint it", "Sand it"].map((task) => () => agent(task)));' }));
  const gates = { "Paint it": Promise.withResolvers(), "Sand it": Promise.withResolvers() };
  const waiting = scriptedModel(({ prompt }) => gates[prompt].promise);
  const ended = startRun("./two.js", { cwd: user.cwd, runsDir: user.runsDir, scriptedModel: waiting });
  onTestFinished(() => {
    for (const gate of Object.values(gates)) gate.resolve("Done.");
    return ended;
  });
  const app = await startApp(user);
  const { page } = await open(app.url);
  await page.click(".runs a");
  await page.selectOption("select", await page.locator("option", { hasText: "Paint it" }).getAttribute("value"));
  await page.getByLabel("Tell the agent").fill("In red.");
  gates["Paint it"].resolve("Done.");
  await page.locator("option", { hasText: "(ended)" }).waitFor({ state: "attached" });
  await button(page, "Steer").click();
  await shows(page, "output", "is no turn that is under way");

  await page.goto(app.at("/ship"));
  await page.getByLabel("Work item").fill("Add a");
  await page.fill("[name=folder]", project().cwd);
  await page.getByLabel("Model").fill(model);
  await page.route("**/ship?*", async (route) => (await route.fetch()) && route.abort(), { times: 1 });
  await button(page, "Start").click();
  await shows(page, "output", "does not answer");
  await page.waitForTimeout(1500);
  await page.reload();
  await page.waitForSelector(".scripted");
  await button(page, "Start").click();
  await shows(page, "#verdict .badge", /^(?!running)/);

  expect(listRuns(user).runs.map(({ workflow }) => workflow)).toEqual(["ship", "two"]);
});

test("the time of a call goes on after a stop and a resume", async () => {
  const p = project({ "wait.js": 'await sh("test -f done || { touch done; sleep 100; }");' });
  const controller = new AbortController();
  const running = p.run("./wait.js", {}, { signal: controller.signal });
  await expect.poll(() => p.git("status", "--porcelain"), { timeout: 60_000 }).toContain("done");
  await new Promise((resolve) => setTimeout(resolve, 1000));
  controller.abort();
  const { runId } = await p.resume((await running).runId);
  expect(clockOf(showRun(runId, p), readLog(runId, p).entries, Date.now()).length).toBeGreaterThan(1000);
});
