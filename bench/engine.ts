import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "../test/support/temp.ts";
import { peer, SCRIPT, user, type Work } from "./contenders.ts";
import { interleave, measure, type Process } from "./measure.ts";

/** Milliseconds by contender. `floor` is the least that such work can cost. */
export type Times = Record<string, number>;

const BARE_NODE: Process = { args: ["-e", "0"] };
const time = async (process: Process): Promise<number> => (await measure(process)).ms;
const each = (peers: string[], make: (name: string) => () => Promise<number>): Record<string, () => Promise<number>> =>
  Object.fromEntries(peers.map((name) => [name, make(name)]));

export function startUp(peers: string[]): Promise<Times> {
  return interleave(9, {
    floor: () => time(BARE_NODE),
    workflows: () => time(user().calls("noop", 1)),
    ...each(peers, (name) => () => time(peer(name, "noop", 1))),
  });
}

export async function reading(command: "list" | "show", runs: number): Promise<Times> {
  const { run, calls, runsDir } = user();
  await measure(calls("noop", 1));
  const [id = ""] = readdirSync(runsDir);
  for (let copy = 1; copy < runs; copy++) {
    cpSync(join(runsDir, id), join(runsDir, id.replace(/.{8}$/, String(copy).padStart(8, "0"))), { recursive: true });
  }
  return interleave(9, {
    floor: () => time(BARE_NODE),
    workflows: () => time(command === "list" ? run("list") : run("show", id)),
  });
}

/** The time of one call: a process that makes `count` more than one that makes a single call. */
export function perCall(peers: string[], work: Work, count: number): Promise<Times> {
  const cost = (make: (calls: number) => Process) => async (): Promise<number> =>
    ((await time(make(count + 1))) - (await time(make(1)))) / count;
  const contenders = {
    ...each(["floor", ...peers], (name) => cost((calls) => peer(name, work, calls))),
    workflows: cost((calls) => user().calls(work, calls)),
  };
  return interleave(7, contenders, peers);
}

/** The time of one confined command in a repository. The floor is the same command, unconfined. */
export function confinedCall(count: number): Promise<Times> {
  const cwd = tempRepo({ "calls.js": SCRIPT });
  const cost = (flag: string) => async (): Promise<number> => {
    const take = (calls: number): Promise<number> => time(user(cwd).calls("spawn", calls, flag));
    return ((await take(count + 1)) - (await take(1))) / count;
  };
  return interleave(5, { floor: cost("--no-confine"), workflows: cost("--confine") });
}

export async function resume(peers: string[], count: number): Promise<Times> {
  const { run, calls, runsDir } = user();
  await measure({ ...calls("noop", count, "--fail"), exitCode: 1 });
  const saved = new Map(peers.map((name) => [name, peer(name, "noop", count)]));
  for (const process of saved.values()) await measure(process);
  const contenders = {
    floor: () => time(BARE_NODE),
    workflows: () => time({ ...run("resume", ...readdirSync(runsDir)), exitCode: 1 }),
    ...each(peers, (name) => () => time(saved.get(name) as Process)),
  };
  return interleave(9, contenders, peers);
}
