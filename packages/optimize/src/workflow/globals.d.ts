// The part of the script API that these workflows use. The sandbox provides it.
interface CommandOptions {
  input?: string;
  cwd?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
  label?: string;
  confine?: boolean;
}

interface RunOptions {
  from?: string;
  dir?: string;
  label?: string;
  model?: string;
  settle?: boolean;
  judged?: boolean;
  sealed?: boolean;
  hide?: string[];
  dryRun?: boolean;
}

type ChildResult = Omit<import("../ship/score.ts").ShipResult, "status"> & {
  runId: string;
  status?: string;
  reason?: string;
  branch?: string;
  succeeded: boolean;
  doubts: object[];
  cost: number | null;
  ms: number;
  exposed?: true;
  /** Of a dry run. */
  item?: string;
};

interface CheckOptions {
  cwd?: string;
  run?: string;
  commit?: string;
  fresh?: boolean;
  dir?: string;
  testsFrom?: string;
  globs?: string[];
  verbatim?: boolean;
  trustsInstall?: boolean;
  timeoutMs?: number;
  logFile?: string;
}

interface CheckResult {
  code: number;
  stdout: string;
  ms: number;
  tries: number;
  ranNoTest?: true;
  setUpFailed?: true;
  otherCopy?: string;
}

interface Settings {
  tests?: string[];
  testFiles?: string;
  dir?: string;
  budget?: number;
  maxRequests?: number;
  confined: boolean;
}

interface LoggedCommit {
  commit: string;
  parent: string;
  subject: string;
  body: string;
}

declare const args: import("./meta.ts").Arguments;
declare const runDir: string;
/** Only on a worker of the queue do these scripts have one. */
declare const worktree: object | null;
declare const prompts: { reflect(inputs: Record<string, string>): string } & Record<string, () => string>;
declare function agent(prompt: string): Promise<string>;
declare function run(name: string, args: object, options?: RunOptions): Promise<ChildResult>;
declare function sh(command: string[], options?: CommandOptions): Promise<string>;
declare function exec(
  command: string[],
  options?: CommandOptions,
): Promise<{ code: number; stdout: string; stderr: string }>;
declare function phase(title: string): void;
declare function log(text: string): void;
declare function warn(text: string): void;
declare function record(kind: string, data: object): void;
declare function settings(): Promise<Settings>;
declare function hold(message: string, options: { code: string; remedies: object[] }): Promise<void>;
declare const git: {
  resolve(revision: string, options: { cwd?: string }): Promise<{ commit: string }>;
  status(): Promise<{ root: string }>;
  log(options: { to: string; max: number }): Promise<LoggedCommit[]>;
  head(options: { run: string }): Promise<string>;
  changes(options: { from: string; to: string; run?: string; globs?: string[] }): Promise<{ path: string }[]>;
  read(path: string, options: { commit?: string; run?: string; cwd?: string }): Promise<string | null>;
  overlay(options: { run: string; onto: string; from: string; paths: string[]; texts: object }): Promise<string>;
  check(command: string, options: CheckOptions): Promise<CheckResult>;
  compare(options: { from: string; to: string }): Promise<string>;
  discard(run: string): Promise<void>;
};

// The build imports these from the stages.
declare function someTests(testFiles: string | undefined, paths: string[]): string | undefined;
declare function testsChanged(
  range: { from: string; to: string; cwd?: string },
  globs?: string[],
): Promise<{ globs: string[]; paths: string[]; runnable: string[] }>;
