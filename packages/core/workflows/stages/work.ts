import type {
  CheckResult,
  Committed,
  Evidence,
  Mutants,
  Replayed,
  ScriptSettings,
  Session,
  StageSettings,
} from "./api.ts";
import type { About } from "./background.ts";
import { oneLine, paragraphs } from "./text.ts";
import type { Verdict } from "./verdicts.ts";

/** The settings among these take the place of the run's. */
export interface WorkOptions extends StageSettings {
  item: string;
  /** For `plan`: the text of a finished plan, which takes the place of the planner. */
  plan?: string;
  /** The commit that the change starts from. The default is `args.start`. */
  start?: string;
  /** The number of the last round, in which a hook's rejection fails the run. The default is `args.rounds`. */
  rounds?: number;
  /** The folder for the patches. The default is `runDir`. */
  patches?: string;
  /** A judge that gives no score fails the run. */
  requireJudge?: boolean;
  /** `false` runs nothing in a fresh checkout, so there is no evidence and no `Checked`. */
  fresh?: boolean;
  /** Runs no check, whatever the settings say. */
  noCheck?: boolean;
  /** More trailers for the final commit. */
  trailers?: Record<string, string>;
}

/** Work that exists, which `plan` and `begin` hand to a workflow that runs again, in place of new work. */
export interface Reopened {
  /** What the agents are told that the change is for, and what the first of them is to do now. */
  item: string;
  subject: string;
  handoff: string;
  /** The commit that the change sits on. */
  base: string;
  memory: string[];
  assumptions?: string[];
  check?: string;
  patches: string;
  sentBack?: SentBack;
  /** A round has to change what is committed. */
  settled?: boolean;
  /** A reviewer has approved that, and the next one does not begin again. */
  approved?: boolean;
  /** The workflow has no implementer, so `begin` has one do a round. */
  implementsFirst?: boolean;
  /** The workflow that made the change, if its stages are not the ones that run. */
  skips?: string;
  /** A score of 0 sends the round back. */
  refusesZero?: boolean;
  /** The protected paths that differ in this range pass the gate, or it would have an agent take back a person's work. */
  spared?: { from: string; to: string };
  /** The files that only the workflow's own code wrote. It will write them again. */
  ownFiles?: string[];
  /** A landing puts these commits on the base, and ends by giving the last of them its files. */
  replay?: { from: string; head: string };
  /** Any other work ends in one new commit on `onto`. */
  squash?: { onto?: string; subject?: string; body: string };
}

export interface SentBack {
  /** `gate`, `hook`, `check`, `fresh`, `judge`, or the name of a stage of your own. */
  by: string;
  reason: string;
}

export interface Judgement {
  score?: number;
  answers?: ("PASS" | "FAIL")[];
  findings?: string[];
  judgeError?: string;
}

/** Settled when the work begins. */
interface Fixed {
  readonly item: string;
  readonly subject: string;
  readonly start: string;
  readonly options: WorkOptions;
  readonly reopened?: Reopened;
  readonly about: About;
  readonly directory: string;
  readonly where: { branch?: string };
  readonly patches: string;
  /** Patterns that take paths out of `protect`. */
  readonly spared: readonly string[];
}

/** Each round may replace these. */
interface Current {
  round: number;
  /** The commit that the change sits on, and its newest commit. */
  base: string;
  head: string;
  /** What the next implementer is to do, and the last one's reply. */
  handoff?: string;
  reply?: string;
  /** The planner has found that no implementer should start. */
  ended?: Verdict;
  /** The text of the last review. */
  review?: string;
  /** Why this round has ended early. */
  sentBack?: SentBack;
  evidence: Evidence;
  settings: Omit<ScriptSettings, "steers">;
  check?: string;
  /** What else the reviewer and the judge have to know. */
  remarks?: string;
  /** The newest commit that has passed the gate. */
  gated: string;
  /** The commits up to this one are the work's, whichever branches have them. */
  own?: string;
  /** A round that leaves this tree has changed nothing. */
  unchanged?: string;
  /** What the set-up made is gone from the worktree, and the check may need it. */
  needsSetUp?: boolean;
  /** Of a landing: the conflict that the files have. */
  conflict?: Replayed["conflict"];
  hadConflict?: boolean;
  /** The files that only the workflow's own code has written, and the commit from which such files were taken out. */
  ownFiles: string[];
  setAsideFrom?: string;
  lastSentBack?: SentBack;
  verdict?: "SHIP" | "FIX";
  /** The last reviewer, how many notes it has been told, the commit that it read, and whether it approved. */
  reviewer?: { session: Session; told: number };
  reviewed?: string;
  approved?: boolean;
  judgement?: Judgement;
  editedTests?: string[];
  /** Settles when the base's check is over. No agent waits for it. */
  checkingBase?: Promise<void>;
  /** The choices that the item left open, and what the reviewers suspected and could not show. */
  assumptions: string[];
  suspicions?: string[];
  /** The judge's findings on rules, tests or edges have been sent back once. */
  wasPolished?: boolean;
  /** The mutants that are being tried. */
  mutating?: Promise<Mutants | null>;
  /** The failing tests that are excused. */
  knownFailures?: string[];
  /** How many tool calls the earlier reviewers have made, and the commands of the last. */
  reviewerCalls?: number;
  reviewerRan?: string[];
  checks: Partial<Record<"base" | "round" | "fresh", CheckResult & { commit: string }>>;
}

/** The stages only add to these. */
interface Appended {
  readonly memory: string[];
  readonly followUps: string[];
  readonly steers: string[];
  /** Of several on one topic the last counts, and one without a text takes the others back. */
  readonly cautions: { topic: string; text?: string }[];
}

/** One item on its way. */
export interface Work extends Fixed, Current, Appended {}

export interface Noted {
  text: string;
  notes: string[];
  followUps?: string[];
  assumptions?: string[];
  settled?: string[];
}

export function isLanding({ reopened }: Work): boolean {
  return reopened?.replay !== undefined;
}

/** Takes in what a resume or `steer` has changed. */
export async function refresh(work: Work): Promise<void> {
  const { steers, ...now } = await settings();
  const { options, reopened } = work;
  const own = Object.entries(options).filter(([, value]) => value !== undefined);
  work.settings = { ...now, ...Object.fromEntries(own), hasSetup: now.hasSetup, confined: now.confined };
  if (work.about.isUnscored) work.settings.minScore = undefined;
  const check: string | undefined = now.replacedCheck ?? reopened?.check ?? options.check ?? args.check ?? now.check;
  work.check = options.noCheck ? undefined : check?.trim();
  const added = steers.slice(work.steers.length);
  note(work, "user", added);
  work.steers.push(...added);
}

function note({ memory, round }: Work, author: string, notes: string[]): void {
  for (const text of notes.map(oneLine).filter(Boolean)) {
    memory.push(`#${memory.length + 1} ${author} ${author === "planner" ? 0 : round}: ${text}`);
  }
}

/** Keeps the notes, follow-ups and assumptions of an answer, and gives its text. */
export function remember(work: Work, author: string, answer: Noted): string {
  const { text, notes, followUps = [], assumptions = [], settled = [] } = answer;
  note(work, author, notes);
  const holding = work.assumptions.filter((one) => !settled.map(oneLine).includes(one));
  work.assumptions = [...new Set([...holding, ...assumptions.map(oneLine).filter(Boolean)])];
  for (const line of followUps.map(oneLine)) if (line && !work.followUps.includes(line)) work.followUps.push(line);
  return text;
}

/** A prompt with the memory above it. */
export function brief(memory: string[], ...parts: string[]): string {
  return paragraphs(memory.length > 0 && `## memory\n${memory.join("\n")}`, ...parts);
}

/** What the agents are told of the place where the user stood. */
export function folder(): string | undefined {
  if (worktree?.dir) return `You are in ${worktree.dir} of the repository. Patches give their paths from its root.`;
  const { startedIn } = worktree ?? {};
  return startedIn && `The user wrote the item while in ${startedIn}, so it may mean that folder and paths in it.`;
}

/** Gives a warning, or with no text takes back the one on that topic. */
export function caution({ cautions }: Work, topic: string, given: string | false | undefined): void {
  const text = given || undefined;
  if (cautions.findLast((one) => one.topic === topic)?.text === text) return;
  if (text) warn(text);
  cautions.push({ topic, text });
}

/** Those that still hold. */
export function warningsOf({ cautions }: Work): string[] {
  return [...new Map(cautions.map(({ topic, text }) => [topic, text])).values()].flatMap((text) => text ?? []);
}

/** Uses up the round in the name of a stage. The next implementer gets the reason. Gives `false`. */
export function sendBack(work: Work, by: string, reason: string): false {
  if (![by, reason].every((text) => typeof text === "string" && text.trim()))
    throw new TypeError('sendBack takes the work, a name and a reason, as in sendBack(work, "security", finding)');
  work.sentBack = { by, reason };
  record("sent-back", { round: work.round, by, reason });
  return false;
}

/**
 * Runs a step that the pre-commit hook may refuse. While rounds remain the implementer can mend that, and otherwise only
 * the user can. A landing stops instead of waiting for them, since its run may have other changes to land.
 */
export async function pastHook(
  work: Work,
  step: () => Promise<Committed | undefined>,
): Promise<{ commit: string; tree: string } | undefined> {
  const { rounds } = work.options;
  for (;;) {
    const made = await step();
    if (!made || "commit" in made) return made;
    if (isLanding(work) || work.round < (rounds ?? 0)) {
      log("the pre-commit hook rejected the change");
      sendBack(work, "hook", `The repository's pre-commit hook rejected the change:\n\n${made.rejected}`);
      return undefined;
    }
    const more = rounds === undefined ? "" : ", or have the implementer do that with a higher --rounds";
    log(`the pre-commit hook rejected the change; mend it in ${work.directory} before you resume${more}`);
    await hold(`git commit failed: ${made.rejected}`, { code: "command-failed" });
  }
}
