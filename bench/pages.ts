// The report of a long run, and the app with many runs. Run it with:
//   scripts/with-node node --no-warnings --conditions=@workflows/source bench/pages.ts
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { createDemo, startRun } from "../packages/core/src/index.ts";
import { scriptedModel, usage } from "../packages/core/src/testing/index.ts";
import { removeTempDirs, tempDir } from "../test/support/temp.ts";
import { interleave, measure, median, type Sample } from "./measure.ts";

const BIN = fileURLToPath(new URL("../packages/cli/dist/bin.js", import.meta.url));
const SCRIPT = `const text = "Read the file <a> & say — what's wrong with it.\\n".repeat(40);
  await parallel(Array.from({ length: 5000 }, (_, n) => () => agent("Item " + n + "\\n" + text).then(() => 0)));`;
const REPLY = `It's "fine" — nothing <b> here needs a change.\n`.repeat(80);

const env = { XDG_STATE_HOME: tempDir() };
const runsDir = join(env.XDG_STATE_HOME, "workflows/runs");
const model = scriptedModel(({ prompt }) => usage(prompt.slice(0, 10) + REPLY, 100, 0.001));
const long = await startRun("./long.js", { cwd: tempDir({ "long.js": SCRIPT }), runsDir, scriptedModel: model });
const file = join(tempDir(), "run.html");
const written: Sample[] = [];
while (written.length < 3) written.push(await measure({ args: [BIN, "show", long.runId, "--html", file], env }, true));
const middle = (key: "ms" | "megabytes"): string => median(written.map((sample) => sample[key] ?? 0)).toFixed(0);
const size = (statSync(file).size / 2 ** 20).toFixed(0);
console.log(
  `write the report of 5,000 turns, ${size} MB long: ${middle("ms")} ms, with a peak of ${middle("megabytes")} MB`,
);

process.env.TMPDIR = tempDir();
const { runId } = await startRun("ship", { ...(await createDemo()), runsDir });
for (let copy = 1; copy < 1999; copy++) {
  const id = runId.replace(/.{8}$/, String(copy).padStart(8, "0"));
  cpSync(join(runsDir, runId, "durable.sqlite"), join(runsDir, id, "durable.sqlite"));
}
const app = spawn(process.execPath, [BIN, "ui"], { env: { ...process.env, ...env } });
const url = String((await once(app.stdout, "data"))[0]).trim();
const browser = await chromium.launch({
  executablePath: process.env.WORKFLOWS_CHROMIUM ?? "/usr/bin/chromium",
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
/** The time until the page is drawn. With `words`, the time from there until a search has marked them. */
const opening = (address: string, words?: string) => async (): Promise<number> => {
  const page = await browser.newPage();
  let began = performance.now();
  await page.goto(address);
  await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))");
  if (words) {
    began = performance.now();
    await page.fill("#filter", words);
    await page.waitForSelector("mark", { state: "attached" });
  }
  const ms = performance.now() - began;
  await page.close();
  return ms;
};
const [saved, served] = [pathToFileURL(file).href, url.replace("/?", `/runs/${long.runId}?`)];
const pages = {
  "open the saved report": opening(saved),
  "search it": opening(saved, "Item 4321"),
  "open that run in the app": opening(served),
  "search it there": opening(served, "Item 4321"),
  "open the inbox of 2,000 runs": opening(url),
};
const [first, later] = [await interleave(1, pages), await interleave(3, pages)];
for (const name in pages) console.log(`${name}: ${first[name]?.toFixed(0)} ms, then ${later[name]?.toFixed(0)} ms`);
await browser.close();
app.kill();
removeTempDirs();
