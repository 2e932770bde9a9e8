// The report of a long run, and the app with many runs. Run it with:
//   scripts/with-node node --no-warnings --conditions=@workflows/source bench/pages.ts
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { createDemo, startRun } from "../packages/core/src/index.ts";
import { scriptedModel, usage } from "../packages/core/src/testing/index.ts";
import { removeTempDirs, tempDir } from "../test/support/temp.ts";
import { interleave, measure } from "./measure.ts";

const BIN = fileURLToPath(new URL("../packages/cli/dist/bin.js", import.meta.url));
const SCRIPT = `const text = "Read the file <a> & say — what's wrong with it.\\n".repeat(40);
  await parallel(Array.from({ length: 5000 }, (_, n) => () => agent("Item " + n + "\\n" + text).then(() => 0)));`;
const REPLY = `It's "fine" — nothing <b> here needs a change.\n`.repeat(80);

const env = { XDG_STATE_HOME: tempDir() };
const runsDir = join(env.XDG_STATE_HOME, "workflows/runs");
const model = scriptedModel(({ prompt }) => usage(prompt.slice(0, 10) + REPLY, 100, 0.001));
const long = await startRun("./long.js", { cwd: tempDir({ "long.js": SCRIPT }), runsDir, scriptedModel: model });
const file = join(tempDir(), "run.html");
const written = await measure({ args: [BIN, "show", long.runId, "--html", file], env }, true);
console.log(`write the report of 5,000 turns: ${written.ms.toFixed(0)} ms, ${written.megabytes?.toFixed(0)} MB`);

process.env.TMPDIR = tempDir();
const { runId } = await startRun("ship", { ...(await createDemo()), runsDir });
for (let copy = 1; copy < 1999; copy++) {
  const id = runId.replace(/.{8}$/, String(copy).padStart(8, "0"));
  cpSync(join(runsDir, runId, "durable.sqlite"), join(runsDir, id, "durable.sqlite"));
}
const app = spawn(process.execPath, [BIN, "ui"], { env: { ...process.env, ...env } });
const url = String((await once(app.stdout, "data"))[0]).trim();
const browser = await chromium.launch({ executablePath: process.env.WORKFLOWS_CHROMIUM ?? "/usr/bin/chromium" });
const opening = (address: string) => async (): Promise<number> => {
  const page = await browser.newPage();
  const began = performance.now();
  await page.goto(address);
  const ms = performance.now() - began;
  await page.close();
  return ms;
};
const pages = {
  "the saved report": opening(pathToFileURL(file).href),
  "that run in the app": opening(url.replace("/?", `/runs/${long.runId}?`)),
  "the inbox of 2,000 runs": opening(url),
};
const [first, later] = [await interleave(1, pages), await interleave(3, pages)];
for (const name in pages)
  console.log(`open ${name}: ${first[name]?.toFixed(0)} ms, then ${later[name]?.toFixed(0)} ms`);
await browser.close();
app.kill();
removeTempDirs();
