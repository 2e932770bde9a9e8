import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CheckoutState, shellCommand } from "@workflows/git";
import type { AgentCommand } from "./commands.ts";
import { listed, type Notice } from "./notice.ts";

/** The user's checkout at one moment. */
export interface Sighting extends CheckoutState {
  /** When each of `files` last changed, or 0 for one that is deleted. */
  times: Record<string, number>;
}

/** The user's uncommitted files, which Git could not bring back. They are held in memory for the length of a turn. */
export type Drafts = Map<string, Buffer>;

const DRAFT_BYTES = 8 * 1024 * 1024;

export function sighting(checkout: string, state: CheckoutState): Sighting {
  const timeOf = (path: string): number => (existsSync(path) ? changedAt(path) : 0);
  const times = Object.keys(state.files).map((file) => [file, timeOf(join(checkout, file))]);
  return { ...state, times: Object.fromEntries(times) };
}

export function readDrafts(checkout: string, { files }: CheckoutState): Drafts {
  const drafts: Drafts = new Map();
  let room = DRAFT_BYTES;
  for (const file of Object.keys(files)) {
    const stats = existsSync(join(checkout, file)) ? lstatSync(join(checkout, file)) : undefined;
    if (!stats?.isFile() || stats.size > room) continue;
    drafts.set(file, readFileSync(join(checkout, file)));
    room -= stats.size;
  }
  return drafts;
}

/** The paths that differ, whoever changed them. */
export function changedFiles(before: Sighting, after: Sighting): string[] {
  return Object.keys({ ...before.files, ...after.files }).filter((file) => before.times[file] !== after.times[file]);
}

export interface CheckoutChange {
  checkout: string;
  before: Sighting;
  after: Sighting;
  /** When HEAD last moved. */
  movedAt: number;
  commands: AgentCommand[];
  drafts: Drafts;
  /** Gives the folder in which to keep the drafts that were changed. */
  keepIn(): string;
}

export function checkoutNotices(change: CheckoutChange): Notice[] {
  const { checkout, before, after, movedAt, commands } = change;
  const git = (...args: string[]): string => shellCommand("git", "-C", checkout, ...args);
  const during = (time: number): AgentCommand[] => commands.filter(({ from, to }) => from <= time && time <= to);
  const files = changedFiles(before, after).filter((file) =>
    during(changedAt(join(checkout, file))).some(
      ({ reachesCheckout, text }) => reachesCheckout || text.includes(`/${file}`),
    ),
  );
  const notices: Notice[] = [];
  const switched = before.branch !== after.branch;
  if ((switched || before.head !== after.head) && during(movedAt).some(({ reachesCheckout }) => reachesCheckout)) {
    const place = ({ branch, head }: Sighting): string => `${branch} at ${head.slice(0, 7)}`;
    const target = before.branch === "(detached)" ? ["--detach", before.head] : [before.branch];
    const back = switched ? git("switch", ...target) : git("reset", "--soft", before.head);
    const problem = `an agent moved your checkout ${checkout} from ${place(before)} to ${place(after)}`;
    // A hard reset would also take whatever of the user's own went into the agent's commit.
    const rest = switched ? "" : ", which leaves the difference staged for you to look through,";
    const text = `${problem}; go back${rest} with: ${back}`;
    notices.push({ key: `checkout ${after.branch} ${after.head}`, text });
  }
  if (files.length === 0) return notices;

  const fresh = (kind: string): string[] => files.filter((file) => !before.files[file] && after.files[file] === kind);
  const [edited, added] = [fresh("tracked"), fresh("untracked")];
  const remedies = [
    edited.length > 0 &&
      `undo the edits with: ${git("restore", "--staged", "--worktree", "--", ...edited.slice(0, 50))}`,
    added.length > 0 && `remove what is new with: ${git("clean", "-fd", "--", ...added.slice(0, 50))}`,
    ...draftRemedies(
      change,
      files.filter((file) => before.files[file]),
    ),
  ];
  const problem = `an agent changed ${listed(files)} in your checkout ${checkout}, and that work is not on the run's branch`;
  return [...notices, { key: `checkout ${files.join("\0")}`, text: [problem, ...remedies.filter(Boolean)].join("; ") }];
}

function draftRemedies({ checkout, drafts, keepIn }: CheckoutChange, files: string[]): string[] {
  const [held, lost] = [files.filter((file) => drafts.has(file)), files.filter((file) => !drafts.has(file))];
  const remedies = lost.length > 0 ? [`there is no copy of what you had not committed in ${listed(lost)}`] : [];
  if (held.length === 0) return remedies;
  const folder = keepIn();
  for (const file of held) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), drafts.get(file) as Buffer);
  }
  return [
    `get your uncommitted ${listed(held)} back with: ${shellCommand("cp", "-R", `${folder}/.`, checkout)}`,
    ...remedies,
  ];
}

/** For a file that is gone, it is the time of the nearest folder that is not. */
function changedAt(path: string): number {
  return existsSync(path) ? lstatSync(path).ctimeMs : changedAt(dirname(path));
}
