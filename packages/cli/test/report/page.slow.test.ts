import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useBrowser } from "../../../../test/support/browser.ts";
import { PASSES, shipModel } from "../../../../test/support/ship-script.ts";
import { tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { createDemo, startRun } from "../../../core/src/index.ts";
import { throws, usage } from "../../../core/src/testing/index.ts";
import { optimizeFolder } from "../../../optimize/src/folder.ts";
import { isReflection, itemsIn } from "../../../optimize/test/support.ts";
import { reportUrl, runSource } from "./support.ts";

const open = useBrowser();
const texts = (page, selector) => page.locator(selector).allTextContents();

/** Every page must stay offline and fit a phone. With WORKFLOWS_SCREENSHOTS, that folder gets pictures of it. */
async function review({ page, outside, problems }, name) {
  const folder = process.env.WORKFLOWS_SCREENSHOTS;
  const backgrounds = [];
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 390],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    if (folder) await page.screenshot({ path: join(folder, `report-${name}-${colorScheme}.png`), fullPage: true });
  }
  expect(backgrounds[0]).not.toBe(backgrounds[1]);
  expect({ outside, problems }).toEqual({ outside: [], problems: [] });
}

test("the demo's page has both rounds, the judge's answers, and transcripts that unfold from the timeline", async () => {
  const opened = await open(await reportUrl(await startRun("ship", await createDemo())));
  const { page } = opened;
  expect(await page.textContent("h1")).toBe("Make slugify handle punctuation");
  expect(await texts(page, "#rounds summary .badge")).toEqual(["FIX", "SHIP"]);
  expect(await texts(page, ".answers .badge")).toEqual(PASSES);
  expect((await texts(page, "#rounds .add")).join("\n")).toContain("has one dash between words");

  const prompt = page.locator("#call-2 .prompt pre");
  expect(await prompt.isVisible()).toBe(false);
  await page.click('.lanes a[href="#call-2"]', { force: true });
  expect(await prompt.innerText()).toContain("# Make slugify handle punctuation");
  expect(await prompt.isVisible()).toBe(true);
  await review(opened, "demo");
});

test("markup in an item, a reply, a file, a finding and a label stays text", async () => {
  const markup = `</title></pre></script><img src="missing.png" onerror="document.title='ran'"><!-- &amp; '`;
  const scriptedModel = shipModel({
    files: { "<img src=x>.html": `${markup}\n` },
    answers: {
      split: { items: [markup] },
      plan: markup,
      verdict: "SHIP",
      judge: { answers: PASSES.with(3, "FAIL"), findings: [markup] },
    },
  });
  const outcome = await startRun("campaign", {
    cwd: tempRepo(),
    args: { goal: markup, check: `: <<'END'\n${markup}\nEND` },
    scriptedModel,
  });
  expect(outcome.status).toBe("finished");
  const opened = await open(await reportUrl(outcome));
  const { page } = opened;
  expect(await page.title()).toBe(`campaign: ${markup}`);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator("script").count()).toBe(1);
  for (const selector of ["h1", ".reply pre", ".finding", "#rounds strong"]) {
    expect(await texts(page, selector), selector).toContain(markup);
  }
  expect(await texts(page, ".add")).toEqual([`+${markup}`]);
  expect(await page.getAttribute(".phases a", "title")).toBe(`item 1: ${markup}`);
  await review(opened, "campaign");
});

test("a round that failed its check has a diff too, and the page needs no script", async () => {
  const args = { item: "Add a greeting", check: "grep 'round 2' add-a-greeting.txt" };
  const outcome = await startRun("ship", { cwd: tempRepo(), args, scriptedModel: shipModel() });
  const { page } = await open(await reportUrl(outcome), { javaScriptEnabled: false });
  expect(await texts(page, "#rounds summary .badge")).toEqual(["check failed", "SHIP"]);
  expect(await texts(page, ".add")).toEqual(["+round 1", "+round 2"]);
  await page.click("#call-2 > summary");
  expect(await page.isVisible("#call-2 .reply")).toBe(true);
});

test("calls that overlap get a lane each, and costs add up by phase", async () => {
  const source = `phase("survey"); await parallel([1, 2, 3].map((n) => () => agent("Survey " + n)));
    phase("sum up"); await agent("Sum up."); await sh("echo broken >&2; exit 3");`;
  const all = Promise.withResolvers();
  let started = 0;
  const outcome = await runSource(source, async ({ prompt }) => {
    if (++started === 3) setTimeout(all.resolve, 20);
    await all.promise;
    return prompt === "Sum up." ? usage("Summed.", 500, 1) : usage("Seen.", 1000, 0.25);
  });
  const opened = await open(await reportUrl(outcome));
  const { page } = opened;
  const tops = await page.$$eval(".lanes .turn", (bars) => bars.map((bar) => bar.offsetTop));
  expect(new Set(tops.slice(0, 3)).size).toBe(3);
  const cells = await page.$$eval("#cost tbody tr", (rows) =>
    rows.map((row) => [0, 1, 3, 4].map((index) => row.cells[index].textContent)),
  );
  expect(cells).toEqual([
    ["survey", "3", "3,000", "$0.75"],
    ["sum up", "1", "500", "$1.00"],
  ]);
  expect(await page.textContent("#ending")).toContain("broken");
  await review(opened, "failed");
});

test("a run of 2,500 turns starts folded, and a search finds one reply or the failure", async () => {
  const source = `phase("classify");
    await parallel(Array.from({ length: 2500 }, (_, n) => () => agent("Item " + n).catch(() => {})));`;
  const outcome = await runSource(source, ({ prompt }) =>
    prompt === "Item 1234" ? throws("overloaded") : usage(`Reply to ${prompt}.`, 100, 0.001),
  );
  const opened = await open(await reportUrl(outcome));
  const { page } = opened;
  const visible = () => page.$$eval(".call", (calls) => calls.filter((call) => call.checkVisibility()).length);
  expect(await page.locator(".call").count()).toBe(2500);
  expect(await visible()).toBe(0);
  await review(opened, "large");

  await page.fill("#filter", "reply TO item 2001.");
  expect([await page.textContent("#matches"), await visible()]).toEqual(["1 of 2500", 1]);
  await page.fill("#filter", "");
  await page.check("#failed-only");
  expect(await visible()).toBe(1);
  expect(await page.textContent(".is-failed")).toContain("overloaded");

  const link = await page.getAttribute(".lanes .turn", "href");
  await page.dispatchEvent(".lanes .turn", "click");
  expect(await page.isVisible(`${link} .reply`)).toBe(true);
});

/** A new challenge prompt saves a round, and the judge finds fault with every second task. */
function optimize(args) {
  const scriptedModel = shipModel({
    answers: {
      plan: ({ prompt }) => (isReflection(prompt) ? "Approve <b>sound</b> work." : "Plan."),
      verdict: ({ prompt, round }) => (prompt.includes("Approve") || round === 2 ? "SHIP" : "FIX"),
      judge: ({ subject }) => ({ answers: PASSES.with(4, /[02468]$/.test(subject) ? "FAIL" : "PASS"), findings: [] }),
    },
  });
  const options = { cwd: tempDir(), packages: [optimizeFolder], scriptedModel };
  return startRun("optimize", { ...options, args: { improve: "challenge", parallel: 2, ...args } });
}

test("optimize's page plots the scores that it reported, and shows the prompt diff", async () => {
  const outcome = await optimize({ items: itemsIn(tempRepo(), 2), trials: 2 });
  const opened = await open(await reportUrl(outcome));
  const { page } = opened;
  const { baseline, best } = outcome.result;
  expect(best).toBeGreaterThan(baseline);
  expect(await texts(page, ".trial b")).toEqual([baseline.toFixed(2), best.toFixed(2)]);
  expect(await page.$$eval(".plot a", (dots) => dots.map((dot) => dot.style.left))).toEqual([
    "77.5%",
    "90%",
    "87.5%",
    "100%",
  ]);
  expect(await texts(page, "#prompts .add")).toEqual(["+Approve <b>sound</b> work."]);
  await review(opened, "optimize");
});

test("the plot of a pareto search scores each held-out item as optimize did, a failed check included", async () => {
  const items = itemsIn(tempRepo(), 12, "check: '! ls task-*[0369].txt'\n");
  const outcome = await optimize({ items, strategy: "pareto", "max-runs": 24 });
  const { page } = await open(await reportUrl(outcome));
  const lines = [...readFileSync(outcome.result.diff, "utf8").matchAll(/^task (\d+): baseline (\S+), best (\S+)$/gm)];
  expect(lines.map(([, , baseline]) => baseline)).toContain("0.00");
  for (const [name, column] of [
    ["(baseline)", 2],
    ["(winner)", 3],
  ]) {
    const dots = page.locator(".trial", { hasText: name }).locator("a");
    const titles = await dots.evaluateAll((all) => all.map(({ title }) => title));
    expect(titles.sort()).toEqual(lines.map((line) => `Task ${line[1]}: ${line[column]}`).sort());
  }
});
