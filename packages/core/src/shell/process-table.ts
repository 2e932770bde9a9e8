import { readdirSync, readFileSync } from "node:fs";
import { execFileSync } from "../base/on-demand.ts";

export interface ProcessRow {
  pid: number;
  parent: number;
  /** Its session where the system tells, and otherwise its process group. A command leads one of each. */
  group: number;
  /** Tells the process from a later one with the same id. */
  started: string;
}

/** A variable by which processes are known. */
export interface Marker {
  name: string;
  accepts(value: string): boolean;
}

export interface ProcessTable {
  /** The living processes. A zombie is none. */
  rows(): ProcessRow[];
  /** The processes that carry `marker`. */
  marked(marker: Marker): number[];
}

let bootId: string | undefined;

const procTable: ProcessTable = {
  rows() {
    // A start time counts from the boot.
    bootId ??= readProc("sys/kernel/random/boot_id").trim();
    return procIds().flatMap((pid) => {
      const stat = readProc(`${pid}/stat`);
      // The program's name comes first, and may hold any character.
      const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      if (stat === "" || fields[0] === "Z") return [];
      return { pid, parent: Number(fields[1]), group: Number(fields[3]), started: `${bootId} ${fields[19]}` };
    });
  },
  marked: (marker) => procIds().filter((pid) => carries(readProc(`${pid}/environ`).split("\0"), marker)),
};

/** For macOS, whose `ps -E` shows no environment for the system's own programs. */
export const psTable: ProcessTable = {
  rows: () =>
    ps("-A", "-o", "pid=,ppid=,pgid=,stat=,lstart=").flatMap((line) => {
      const [pid, parent, group, state, ...started] = line.trim().split(/\s+/);
      if (!state || state.startsWith("Z")) return [];
      return { pid: Number(pid), parent: Number(parent), group: Number(group), started: started.join(" ") };
    }),
  marked: (marker) =>
    ps("-xEww", "-o", "pid=,command=")
      .filter((line) => carries(line.split(" "), marker))
      .map((line) => Number.parseInt(line, 10)),
};

export const systemTable: ProcessTable = process.platform === "linux" ? procTable : psTable;

function carries(variables: readonly string[], { name, accepts }: Marker): boolean {
  return variables.some((pair) => pair.startsWith(`${name}=`) && accepts(pair.slice(name.length + 1)));
}

function procIds(): number[] {
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid > 0);
}

function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, "latin1");
  } catch {
    return ""; // The process has ended, or belongs to another user.
  }
}

function ps(...args: string[]): string[] {
  // A start time must read the same to the process that recorded it and to the one that resumes.
  const env = { PATH: process.env.PATH, TZ: "UTC", LC_ALL: "C" };
  return execFileSync("ps", args, { encoding: "utf8", env, maxBuffer: Infinity }).split("\n");
}
