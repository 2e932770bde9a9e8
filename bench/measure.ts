import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../test/support/temp.ts";

export interface Process {
  /** The arguments of `node`. */
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
  exitCode?: number;
}

export interface Sample {
  ms: number;
  megabytes?: number;
  stdout: string;
}

const SAVE_PEAK = `data:text/javascript,process.on("exit", () =>
  process.getBuiltinModule("fs").writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)))`;

/** Times one Node process from its start to its exit. With `memory`, it also gives the peak resident size. */
export async function measure({ args, cwd, env, exitCode = 0 }: Process, memory: boolean = false): Promise<Sample> {
  const peak = memory ? join(tempDir(), "peak") : "";
  // Node reads extra certificates at start-up, which would pad the floor and flatter every ratio.
  const environment = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, PI_OFFLINE: "1", PEAK_FILE: peak, ...env };
  const started = performance.now();
  const child = spawn(process.execPath, [...(memory ? ["--import", SAVE_PEAK] : []), ...args], {
    cwd,
    env: environment,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = Promise.all([child.stdout.toArray(), child.stderr.toArray()]);
  const [code] = await once(child, "exit");
  const ms = performance.now() - started;
  const [stdout = "", stderr] = (await output).map((chunks) => Buffer.concat(chunks).toString());
  if (code !== exitCode) throw new Error(`node ${args.join(" ")} exited with ${code}\n${stdout}${stderr}`);
  return { ms, stdout, megabytes: memory ? Number(readFileSync(peak, "utf8")) / 1024 : undefined };
}

/** Watches the processes that a measured one starts. The result stops that, and gives their peak total in megabytes. */
export function watchHelpers(): () => number {
  let peak = 0;
  const timer = setInterval(() => {
    execFile("ps", ["-A", "-o", "pid=,ppid=,rss=,args="], (_error, table) => {
      const rows = table.split("\n").map((line) => line.trim().split(/\s+/));
      const below = (id?: string): string[][] => rows.filter(([, parent]) => parent === id);
      // Between its fork and its exec, a process shows the name and the memory of its parent.
      const size = ([id, , , ...name]: string[]): number =>
        below(id)
          .filter((row) => String(row.slice(3)) !== String(name))
          .reduce((sum, row) => sum + Number(row[2]) + size(row), 0);
      peak = Math.max(peak, ...below(String(process.pid)).map(size));
    });
  }, 250).unref();
  return () => {
    clearInterval(timer);
    return peak / 1024;
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

/**
 * The median of each contender. They take turns, so that a busy moment of the machine hits all of them alike.
 * Those in `slow` take a minute a turn, and get only the middle round.
 */
export async function interleave(
  rounds: number,
  contenders: Record<string, () => Promise<number>>,
  slow: string[] = [],
): Promise<Record<string, number>> {
  const samples = Object.entries(contenders).map(([name, take]) => ({ name, take, values: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, take, values } of samples) {
      if (round === rounds >> 1 || !slow.includes(name)) values.push(await take());
    }
  }
  return Object.fromEntries(samples.map(({ name, values }) => [name, median(values)]));
}
