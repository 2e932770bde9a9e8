// A backlog against one ship: the built command and the real Pi SDK, with a scripted model that takes five seconds a reply.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { agentDir, startModelServer } from "../test/support/model-server.ts";
import { shipHandler } from "../test/support/ship-script.ts";
import { git, removeTempDirs, tempDir, tempRepo } from "../test/support/temp.ts";
import { user } from "./contenders.ts";
import { measure, median, type Sample, watchHelpers } from "./measure.ts";

const REPLY_MS = 5000;
const TARGETS = { time: 1.3, requests: 8, megabytes: 500 };
const PARALLEL = 8;

// The user's own Git settings, such as hooks or signing, are no part of the work.
const config = "[user]\nname = Bench\nemail = bench@example.invalid\n[init]\ndefaultBranch = main\n";
process.env.GIT_CONFIG_GLOBAL = join(tempDir({ gitconfig: config }), "gitconfig");

interface Measured extends Sample {
  requests: number;
  /** The most worktrees and fresh checkouts that were on the disk at once, and those that were left. */
  checkouts: { peak: number; left: number };
}

/** `count` is the number of items, or 0 for a plain `ship`. */
async function take(count: number): Promise<Measured> {
  const reply = shipHandler({ answers: { verdict: "SHIP" } });
  const server = await startModelServer((request: object) => setTimeout(REPLY_MS).then(() => reply(request)));
  const cwd = tempRepo();
  const files = Array.from({ length: count }, (_, index) => [`${index + 1}.md`, `Add greeting ${index + 1}`]);
  const work = count ? ["backlog", tempDir(Object.fromEntries(files)), `--parallel=${PARALLEL}`] : ["ship", "Add one"];
  const records = join(cwd, ".git/worktrees");
  const checkouts = (): number => (existsSync(records) ? readdirSync(records).length : 0);
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, checkouts());
  }, 20);
  try {
    const { run } = user(cwd, { PI_CODING_AGENT_DIR: agentDir(server) });
    const sample = await measure(run(...work, "--check=true"), true);
    const commits = Number(git(cwd, "rev-list", "--count", "--branches", "^main"));
    if (commits !== (count || 1)) throw new Error(`${count} items gave ${commits} commits`);
    return { ...sample, requests: server.requests.length, checkouts: { peak, left: checkouts() } };
  } finally {
    clearInterval(watch);
    await server.close();
  }
}

function report(line: string, met: boolean): void {
  console.log(`${line}: ${met ? "met" : "MISSED"}`);
  if (!met) process.exitCode = 1;
}

async function eight(rounds: number): Promise<void> {
  const [ships, backlogs]: [Measured[], Measured[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    ships.push(await take(0));
    backlogs.push(await take(8));
  }
  const both = (pick: (sample: Measured) => number): [number, number] => [
    median(ships.map(pick)),
    median(backlogs.map(pick)),
  ];
  const [one, all] = both(({ ms }) => ms / 1000);
  const times = `8 items take ${all.toFixed(1)} s and one ship ${one.toFixed(1)} s, ${(all / one).toFixed(2)}×`;
  const ratios = backlogs.map(({ ms }, round) => ms / (ships[round] as Measured).ms);
  const range = `${Math.min(...ratios).toFixed(2)}× to ${Math.max(...ratios).toFixed(2)}× by round`;
  report(`${times} (${range}); target ${TARGETS.time}×`, all / one <= TARGETS.time);
  const [few, many] = both(({ requests }) => requests);
  report(
    `8 items make ${many} requests and one ship ${few}; target ${TARGETS.requests}×`,
    many <= TARGETS.requests * few,
  );
}

async function fifty(): Promise<void> {
  const stop = watchHelpers();
  const { ms, megabytes: own = 0, checkouts } = await take(50);
  const megabytes = own + stop();
  const sizes = `${megabytes.toFixed(0)} MB, ${own.toFixed(0)} of them in the command's own process`;
  const memory = `50 items take ${(ms / 1000).toFixed(0)} s and ${sizes}`;
  report(`${memory}; target ${TARGETS.megabytes} MB`, megabytes <= TARGETS.megabytes);
  // Each item has its worktree and one fresh checkout, and the run has its own worktree.
  const bound = 2 * PARALLEL + 1;
  const disk = `50 items have at most ${checkouts.peak} checkouts at once, and leave ${checkouts.left}`;
  report(`${disk}; target ${bound} and 1`, checkouts.peak <= bound && checkouts.left <= 1);
}

const parts: Record<string, () => Promise<void>> = { eight: () => eight(Number(process.env.ROUNDS ?? 3)), fifty };
try {
  const asked = process.argv.slice(2);
  for (const [name, part] of Object.entries(parts)) if (asked.length === 0 || asked.includes(name)) await part();
} finally {
  removeTempDirs();
}
