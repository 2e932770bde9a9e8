// Usage: scripts/bench [--no-peers] [the names of some cases]. It prints Markdown tables, and exits with 1 if a peer is ahead.
import { readdirSync, statSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { removeTempDirs } from "../test/support/temp.ts";
import { installPeers, user } from "./contenders.ts";
import { confinedCall, perCall, reading, resume, startUp, type Times } from "./engine.ts";
import { measure, median, type Sample } from "./measure.ts";
import { longTranscript, manyRequests, manySessions, oneRoundShip } from "./sessions.ts";

const { values, positionals } = parseArgs({ options: { "no-peers": { type: "boolean" } }, allowPositionals: true });
const peers = values["no-peers"] ? [] : ["pi-durable", "langgraph"];
const wanted = (name: string): boolean => positionals.length === 0 || positionals.includes(name);
const row = (...cells: unknown[]): void => console.log(`| ${cells.join(" | ")} |`);
const head = (...cells: string[]): void => console.log(`\n| ${cells.join(" | ")} |\n|${" --- |".repeat(cells.length)}`);
const duration = (ms: number): string =>
  ms < 1 ? `${Math.round(ms * 1000)} µs` : `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;

const CASES: Record<string, [title: string, floor: string, measure: () => Promise<Times>]> = {
  start: ["Start to exit, one call", "`node -e 0`", () => startUp(peers)],
  list: ["`list`", "`node -e 0`", () => reading("list", 1)],
  show: ["`show`", "`node -e 0`", () => reading("show", 1)],
  call: ["One no-op call, of 10,000", "two SQLite writes", () => perCall(peers, "noop", 10_000)],
  resume: ["Resume past 10,000 calls", "`node -e 0`", () => resume(peers, 10_000)],
  command: ['One `sh(["true"])`, of 1,000', "a bare spawn", () => perCall(peers, "spawn", 1000)],
  confine: ['One confined `sh(["true"])`, of 50', "the same, unconfined", () => confinedCall(50)],
  ship: ["A one-round `ship`", "one `pi -p` turn", oneRoundShip],
  runs: ["`list` of 1,000 runs", "`node -e 0`", () => reading("list", 1000)],
  requests: ["A turn of 300 requests", "the same in `pi -p`", () => manyRequests(300)],
};

async function growth(title: string, take: () => Promise<Sample & { runsDir: string }>): Promise<void> {
  const samples = [await take(), await take(), await take()] as const;
  const { runsDir } = samples[0];
  const { size } = statSync(join(runsDir, ...readdirSync(runsDir), "durable.sqlite"));
  const peak = median(samples.map(({ megabytes = 0 }) => megabytes));
  row(
    title,
    duration(median(samples.map(({ ms }) => ms))),
    `${Math.round(peak)} MB`,
    `${(size / 2 ** 20).toFixed(1)} MB`,
  );
}

installPeers();
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
try {
  head("Work", "Floor", "workflows", ...peers, "Ahead of both");
  for (const [name, [title, floorName, take]] of Object.entries(CASES)) {
    if (!wanted(name)) continue;
    const { floor = 0, workflows = 0, ...others } = await take();
    const cell = (ms: number | undefined): string => (ms ? `${duration(ms)}, ${(ms / floor).toFixed(1)}×` : "");
    const rivals = Object.values(others);
    const ahead = rivals.every((ms) => workflows < ms);
    if (!ahead) process.exitCode = 1;
    const verdict = rivals.length === 0 ? "" : ahead ? "yes" : "**no**";
    row(
      title,
      `${floorName}: ${duration(floor)}`,
      cell(workflows),
      ...peers.map((peer) => cell(others[peer])),
      verdict,
    );
  }
  if (wanted("sessions")) {
    const { megabytes = 0 } = await manySessions(64);
    row("64 sessions at once", "", `${Math.round(megabytes)} MB`, ...peers.map(() => ""), "");
  }
  if (wanted("growth")) {
    head("Work", "Time", "Peak memory", "Store");
    for (const count of [1, 10_000, 100_000]) {
      await growth(`No-op calls: ${count.toLocaleString("en")}`, async () => {
        const { calls, runsDir } = user();
        return { ...(await measure(calls("noop", count), true)), runsDir };
      });
    }
    for (const reads of [10, 200, 2000, 20_000]) {
      await growth(`Tool results of 1 KB: ${reads.toLocaleString("en")}`, () => longTranscript(reads));
    }
  }
} finally {
  removeTempDirs();
}
