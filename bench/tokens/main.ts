// Usage: scripts/bench-tokens [--release <a built checkout>] [the names of some APIs]. Exits with 1 if a target is missed.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { git, removeTempDirs, tempDir } from "../../test/support/temp.ts";
import { type Played, play } from "./play.ts";
import { PROVIDERS, type Provider } from "./providers.ts";
import { HANDOFF } from "./recording.ts";
import { BACKLOG, CHECK, ITEM, PACKAGES } from "./sample.ts";

const RELEASE = "0585428";
const ROOT = join(import.meta.dirname, "../..");
const BIN = "packages/cli/dist/bin.js";
const PI = join(ROOT, "packages/core/node_modules/@earendil-works/pi-coding-agent");

/** Pi would run the calls of one reply at once, so the floor's tests and its `git diff` would race its edits. */
const IN_ORDER = `import { createEditToolDefinition } from "@earendil-works/pi-coding-agent";
export default (pi) => pi.registerTool({ ...createEditToolDefinition(process.cwd()), executionMode: "sequential" });`;

interface Run {
  flags: string[];
  heeds?: boolean;
  /** The most uncached input against the release, and the most cost against the floor. */
  targets?: { uncached: number; cost?: number };
}

const RUNS: Record<string, Run> = {
  "`ship`": { flags: [], targets: { uncached: 0.8 } },
  "`ship`, no call saved": { flags: [], heeds: false },
  "`ship --plan`": { flags: ["--plan", join(tempDir({ "plan.md": HANDOFF }), "plan.md")] },
  "`ship --quick`": { flags: ["--quick"], targets: { uncached: 0.5, cost: 2 } },
  "`ship --quick`, no call saved": { flags: ["--quick"], heeds: false },
};

function buildRelease(): string {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "workflows", `bench-${RELEASE}`);
  if (!existsSync(folder)) git(ROOT, "clone", "--quiet", "--no-checkout", ROOT, folder);
  git(folder, "checkout", "--quiet", RELEASE);
  execFileSync(join(folder, "scripts/workflows"), ["--version"], { cwd: folder, stdio: ["ignore", 2, 2] });
  return folder;
}

async function ship(provider: Provider, checkout: string, { flags, heeds }: Run): Promise<Played> {
  const args = [join(checkout, BIN), "ship", ITEM, "--check", CHECK, "--json", ...flags];
  // The release declares `respond` in a way that some of OpenAI's imitators refuse.
  const played = await play(provider, args, { heeds, strict: checkout === ROOT });
  const { result, cost } = JSON.parse(played.stdout.trim().split("\n").at(-1) as string);
  if (!result.checked || result.judgeError) throw new Error(`the recording did not ship as written:\n${played.stdout}`);
  if (Math.abs(cost - played.dollars) > 1e-6) throw new Error(`Pi's prices for ${provider.model} have changed`);
  return played;
}

/** Gives what one item takes, with its share of the triage. */
async function backlog(provider: Provider, flags: string[]): Promise<Played> {
  const args = [join(ROOT, BIN), "backlog", "todo", "--check", CHECK, "--json", ...flags];
  const { stdout, ...sums } = await play(provider, args, { files: BACKLOG });
  const each = Object.entries(sums).map(([name, sum]) => [name, Number((sum / PACKAGES.length).toPrecision(4))]);
  return { stdout, ...Object.fromEntries(each) };
}

async function compare(api: string, provider: Provider, release: string): Promise<void> {
  const { default: manifest } = await import(join(PI, "package.json"), { with: { type: "json" } });
  const extension = join(tempDir({ "in-order.js": IN_ORDER }), "in-order.js");
  const floor = await play(provider, [join(PI, manifest.bin.pi), "--extension", extension, "-p", ITEM]);
  const before = await ship(provider, release, { flags: [] });

  function row(title: string, played: Played, targets?: Run["targets"]): void {
    const [uncached, cost] = [played.uncached / before.uncached, played.dollars / floor.dollars];
    const missed = targets && (uncached > targets.uncached || cost > (targets.cost ?? Infinity));
    if (missed) process.exitCode = 1;
    const cells = [
      missed ? `${title} **misses its target**` : title,
      played.requests,
      played.input.toLocaleString("en"),
      `${played.uncached.toLocaleString("en")}, ${uncached.toFixed(2)}×`,
      `$${played.dollars.toFixed(4)}, ${cost.toFixed(2)}×`,
      `${played.agentSuiteRuns} + ${played.suiteRuns - played.agentSuiteRuns}`,
      played.finalSuiteRuns,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }

  console.log(`\n### ${api}, as \`${provider.model.split("/")[1]}\`\n`);
  console.log(
    "| Run | Requests | Input | Uncached, against the release | Cost, against the floor | Suite runs | On the final code |",
  );
  console.log(`|${" --- |".repeat(7)}`);
  row("The floor, `pi -p`", floor);
  row("The release's `ship`", before);
  for (const [title, run] of Object.entries(RUNS)) row(title, await ship(provider, ROOT, run), run.targets);
  row("An item of a backlog", await backlog(provider, []));
  row("The same with `--triage`", await backlog(provider, ["--triage"]), { uncached: Infinity, cost: 2 });
}

try {
  const { values, positionals } = parseArgs({ options: { release: { type: "string" } }, allowPositionals: true });
  const apis = positionals.length > 0 ? positionals : Object.keys(PROVIDERS);
  const unknown = apis.find((api) => !Object.hasOwn(PROVIDERS, api));
  if (unknown) throw new Error(`there is no API ${unknown}; choose from: ${Object.keys(PROVIDERS).join(", ")}`);
  const release = values.release ? resolve(values.release) : buildRelease();
  console.log("The replies are model-written and scripted. This measures overhead, and says nothing about quality.");
  console.log("Suite runs are those of the agents + those of workflows itself.");
  for (const api of apis) await compare(api, PROVIDERS[api] as Provider, release);
} finally {
  removeTempDirs();
}
