import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectFit, useBrowser } from "../../../../test/support/browser.ts";
import { PASSES, shipModel } from "../../../../test/support/ship-script.ts";
import { tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { createDemo, startRun } from "../../../core/src/index.ts";
import { throws, usage } from "../../../core/src/testing/index.ts";
import { optimizeFolder } from "../../../optimize/src/folder.ts";
import { isReflection, itemsIn } from "../../../optimize/test/support.ts";
import { reportUrl, runSource } from "./support.ts";

const open = useBrowser();
const texts = (page, selector) => page.locator(selector).allTextContents();
const boxOf = (page, selector) => page.locator(selector).first().boundingBox();

async function search(page, words, matches) {
  await page.fill("#filter", words);
  await expect.poll(() => page.textContent("#matches"), { timeout: 60_000 }).toMatch(matches);
}

test("the demo's page leads with the verdict, the evidence and the commit, and its links and search work", async () => {
  const url = await reportUrl(await startRun("ship", await createDemo()));
  const opened = await open(url);
  const { page } = opened;
  expect(await page.textContent("h1")).toBe("Make slugify handle punctuation");
  expect(await page.textContent("#verdict .badge.good")).toBe("shipped");
  expect(await texts(page, "main > .evidence strong")).toEqual([
    "Passed",
    "Failed",
    "Unchanged",
    "Unknown",
    "1 survived",
    "1.00",
  ]);
  expect(await page.innerText("#next")).toContain("See the change");
  expect((await boxOf(page, "#change .caption")).y).toBeLessThan(900);
  expect(await texts(page, ".tree a > span:first-of-type")).toEqual(["README.md", "slugify.js", "slugify.test.js"]);
  expect(await texts(page, "#change .hljs-keyword")).toContain("return");
  expect(await texts(page, "#rounds summary .badge")).toEqual(["FIX", "SHIP"]);
  expect(await texts(page, "#change .account summary strong, #plan strong, #round-2 .account strong")).toEqual([
    "Work item",
    "Agent's summary",
    "Plan",
    "Implementer",
    "Reviewer",
  ]);
  expect(await page.isVisible("#round-1 .file")).toBe(false);
  await expectFit(opened, "report-demo");

  await page.click('button[data-layout="split"]');
  const [before, after] = await Promise.all(
    ["del", "add"].map((kind) => boxOf(page, `#change [data-path="slugify.js"] .${kind}`)),
  );
  expect([after.y, Math.round(after.x)]).toEqual([before.y, Math.round(before.x + before.width)]);

  const bar = page.locator(".lanes a:has(.turn)").last();
  const link = await bar.getAttribute("href");
  await bar.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await bar.dispatchEvent("click");
  await page.waitForURL(url + link);
  expect(await page.isVisible(`${link} .prompt`)).toBe(true);
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(place);
  await page.goBack();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(place);

  const first = page.locator(".call").first();
  await first.locator("summary").click();
  expect(page.url()).toBe(`${url}#${await first.getAttribute("id")}`);

  expect(await page.isVisible(`${link} .prompt pre`)).toBe(false);
  await search(page, "## HEAD", /^1 of/);
  expect(await page.isVisible(`${link} .prompt pre mark`)).toBe(true);
  await search(page, "round 2: REVIEW", /^(?!1 )\d+ of/);
  expect(await page.locator(".list .phase:visible mark").allTextContents()).toEqual(["round 2: review"]);

  const plain = (await open(url, { javaScriptEnabled: false })).page;
  await plain.click(`${link} > summary`);
  expect([await plain.isVisible(`${link} .prompt`), await plain.isVisible("#filter")]).toEqual([true, false]);
});

test("a commit that a hook broke is no success, a failed check is a failure, and every file is counted", async () => {
  const cwd = tempRepo({ "logo.png": "\0a", "old name.md": "The same text.\n" });
  const hook =
    "#!/bin/sh\ngit log -1 --format=%B | grep -q Rounds: && ! test -e broken || exit 0\necho by the hook >broken\ngit add broken\ngit commit -q --amend --no-edit\n";
  writeFiles(cwd, { ".git/hooks/post-commit": hook });
  chmodSync(join(cwd, ".git/hooks/post-commit"), 0o755);
  const scriptedModel = shipModel({
    files: ({ round }) => ({
      "package-lock.json": '    "resolved": "a package of some length",\n'.repeat(12_000),
      "src/auth.js": `export const round = ${round};\n`,
      "logo.png": "\0b",
    }),
    commands: { implement: "test -e new.md || mv 'old name.md' new.md" },
    answers: {
      verdict: "SHIP",
      judge: { answers: PASSES.with(6, "FAIL"), findings: ["7 FAIL src/auth.js:1 No guard."] },
    },
  });
  const args = { item: "Add auth", check: "! grep -qs 'round = 1' src/auth.js && ! test -e broken" };
  const outcome = await startRun("ship", { cwd, args, scriptedModel });
  expect(outcome.result).toMatchObject({ status: "shipped", checked: false });
  const opened = await open(await reportUrl(outcome));
  const { page } = opened;
  expect(await page.textContent("#verdict .badge.mixed")).toBe("shipped with warnings");
  expect(await page.innerText("#verdict .notice")).toContain("no Checked trailer");
  expect(await page.innerText(".tile.bad")).toContain("Not passed");
  const heads = await page.locator("#change .file > summary").allInnerTexts();
  expect(heads.map((text) => text.replace(/\s+/g, " "))).toEqual([
    "broken added +1 −0",
    "logo.png binary",
    "old name.md → new.md renamed +0 −0",
    "package-lock.json added generated +12,000 −0",
    "src/auth.js added +1 −0",
  ]);
  await page.click("main > .evidence .findings a");
  expect(await page.textContent(".line:target code")).toBe("export const round = 2;");
  expect(await page.textContent(".line:target .finding")).toBe("Edges No guard.");

  await page.check("#failed-only");
  await expect.poll(() => page.textContent("#matches")).toMatch(/^2 of/);
  expect(await page.locator(".call:visible .mark").allTextContents()).toEqual(["✗", "✗"]);
  expect(await page.locator(".call:visible").first().innerText()).toContain("Failed with exit code 1");
  await expectFit(opened, "report-hook");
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
  const args = { goal: markup, check: `: <<'END'\n${markup}\nEND` };
  const opened = await open(await reportUrl(await startRun("campaign", { cwd: tempRepo(), args, scriptedModel })));
  const { page } = opened;
  expect(await page.title()).toBe(`campaign: ${markup}`);
  expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 1]);
  for (const selector of ["h1", ".reply pre", ".findings li", "#rounds strong", "#change .add code", ".items a"]) {
    expect(await texts(page, selector), selector).toContain(markup);
  }
  await page.click(".items a");
  await expectFit(opened, "report-campaign");
});

test("calls that overlap get a lane each, and a phase has one cost and one time", async () => {
  const source = `phase("survey"); await parallel([1, 2, 3].map((n) => () => agent("Survey " + n)));
    await sleep(40); await sh("true"); phase("sum up"); await agent("Sum up."); await sh("echo broken >&2; exit 3");`;
  const all = Promise.withResolvers();
  let started = 0;
  const outcome = await runSource(source, async ({ prompt }) => {
    if (++started === 3) setTimeout(all.resolve, 20);
    await all.promise;
    return prompt === "Sum up." ? usage("Summed.", 500, 1) : usage("Seen.", 1000, 0.25);
  });
  const { page } = await open(await reportUrl(outcome));
  const tops = await page.$$eval(".lanes .turn", (bars) => bars.map((bar) => bar.getAttribute("y")));
  expect(new Set(tops.slice(0, 3)).size).toBe(3);
  const [first, second] = await texts(page, ".group > summary > span:nth-of-type(2)");
  const cells = (await page.locator("#cost tbody tr").allInnerTexts()).map((row) => row.trim().split("	"));
  expect(cells).toEqual([
    ["survey", "3", first, "3,000", "$0.75"],
    ["sum up", "1", second, "500", "$1.00"],
  ]);
  expect(await page.textContent("#ending")).toContain("broken");
  await page.click("text=Read the call that failed");
  expect(await page.innerText(".call:target")).toContain("exit 3");
});

test("a long run starts folded, and a search opens and marks one reply or the provider's error", async () => {
  const source = `phase("classify");
    await parallel(Array.from({ length: 600 }, (_, n) => () => agent("Item " + n).catch(() => {})));`;
  const outcome = await runSource(source, ({ prompt }) =>
    prompt === "Item 234" ? throws("overloaded") : usage(`Reply to ${prompt}.`, 100, 0.001),
  );
  const { page } = await open(await reportUrl(outcome));
  const visible = (selector) =>
    page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).map((one) => one.textContent));
  expect([await page.locator(".call").count(), await visible(".call")]).toEqual([600, []]);

  await search(page, "reply TO item 501.", /^1 of 600/);
  expect(await visible("mark")).toEqual(["Reply to Item 501."]);
  await page.fill("#filter", "Provider error");
  await expect.poll(() => visible("mark"), { timeout: 60_000 }).toContain("Provider error");
  expect(await visible(".call")).toEqual([expect.stringContaining("overloaded")]);

  const link = await page.getAttribute(".lanes a", "href");
  await page.dispatchEvent(".lanes a", "click");
  expect(await page.isVisible(`${link} .reply`)).toBe(true);
});

/** A new challenge prompt saves a round. */
function optimize(args, judge) {
  const scriptedModel = shipModel({
    answers: {
      plan: ({ prompt }) => (isReflection(prompt) ? "Approve <b>sound</b> work." : "Plan."),
      verdict: ({ prompt, round }) => (prompt.includes("Approve") || round === 2 ? "SHIP" : "FIX"),
      judge,
    },
  });
  const options = { cwd: tempDir(), packages: [optimizeFolder], scriptedModel };
  return startRun("optimize", { ...options, args: { improve: "challenge", ...args } });
}

test("optimize's page has its warning, its baseline and winner, and the parts of each score", async () => {
  let judged = 0;
  const judge = () => ({ answers: ++judged === 4 ? PASSES.with(1, "FAIL") : PASSES, findings: [] });
  const outcome = await optimize({ items: itemsIn(tempRepo(), 2), trials: 2, parallel: 1 }, judge);
  const opened = await open(await reportUrl(outcome));
  const { page } = opened;
  const { baseline, best, warning } = outcome.result;
  expect(await texts(page, "#verdict .notice:first-of-type li")).toEqual([
    warning,
    expect.stringContaining("not confirmed"),
  ]);
  expect(await page.innerText("#verdict")).toContain("trial 2 of 2: challenge, Task 1: the judge found");
  expect((await texts(page, "#rounds > .fold > summary .badge")).at(-1)).toBe("shipped with warnings");
  expect(await texts(page, ".trial summary b")).toEqual([baseline.toFixed(2), best.toFixed(2)]);
  expect(await texts(page, ".trial .badge")).toEqual(["baseline", "winner"]);
  expect((await texts(page, ".parts")).slice(1)).toEqual([
    "1.000 for 8 of 8 answers, less 0.1 for 1 extra round",
    "1.000 for 8 of 8 answers",
    "0.875 for 7 of 8 answers",
  ]);
  expect(await texts(page, "#prompts .add code")).toEqual(["Approve <b>sound</b> work."]);
  await page.click(".trial summary");
  await expectFit(opened, "report-optimize");

  await page.setViewportSize({ width: 320, height: 700 });
  const gaps = await page.$$eval(".axis", (axes) =>
    axes.flatMap((axis) => {
      const boxes = [...axis.children]
        .filter((label) => label.checkVisibility({ visibilityProperty: true }))
        .map((label) => {
          const range = new Range();
          range.selectNodeContents(label);
          return range.getBoundingClientRect();
        });
      return boxes.slice(1).map((box, index) => box.left - boxes[index].right);
    }),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(8);
});
