// The library's options, the command's flags, the config's keys, their JSON Schema, the saved settings and those of the
// stages all come from this one table.
import { CONFINE } from "./confine.ts";
import {
  choice,
  DOLLARS,
  duration,
  FRACTION,
  GLOBS,
  integer,
  MODEL,
  MODELS,
  type OptionType,
  SWITCH,
  text,
} from "./types.ts";

export interface Option {
  type: OptionType;
  description: string;
  /** Of a switch whose `--no-` flag does more than leaving it out. */
  off?: string;
  /** What the flag's value is called. A switch has none. */
  value?: string;
  /** Where it can be given. */
  from: readonly ("config" | "start" | "resume")[];
  /** It needs a workflow with a worktree, or one that can reach the stages of `ship`. */
  needs?: "worktree" | "stages";
  /** Its name in the saved settings, where that differs. `null` is for one that only the start looks at. */
  savedAs?: string | null;
  /** What a run does without it, where that is a value. */
  default?: string | number | boolean;
}

const ANYWHERE = ["config", "start", "resume"] as const;
const EACH_RUN = ["start", "resume"] as const;
const COMMAND = text("a command line in quotes");
const ONE_LINE = "^(?=.*\\S)\\P{Cc}+$";

const OF_RUNS = {
  // The model's adapter says what is wrong with these two, with the models that it knows.
  model: {
    type: text(MODEL.expected),
    value: "provider/id",
    from: EACH_RUN,
    description: "Use this model for every profile and step",
  },
  defaultModel: {
    type: text(MODEL.expected),
    value: "provider/id",
    from: EACH_RUN,
    description: "The model of typed steps that name none",
  },
  models: { type: MODELS, from: ["config"], description: "A model for each profile, as <provider>/<id>" },
  fallbackModel: {
    type: MODEL,
    value: "provider/id",
    from: ANYWHERE,
    description: "Go on with this model while the provider is limited or down",
  },
  patience: {
    type: duration({ zero: true }),
    savedAs: "patienceMs",
    value: "duration",
    from: ANYWHERE,
    description: "Wait this long for a provider that is limited or down. Default: 8h detached or queued, else 0",
  },
  budget: {
    type: DOLLARS,
    value: "usd",
    from: ANYWHERE,
    description: "Stop, resumably, when the run has spent this many US dollars",
  },
  maxRequests: {
    type: integer(1),
    value: "n",
    from: ANYWHERE,
    description:
      "Stop, resumably, when the run has made this many model requests. It also limits a model without a price",
  },
  deadline: {
    type: duration(),
    savedAs: "deadlineMs",
    value: "duration",
    from: ANYWHERE,
    description: "Stop, resumably, after this long",
  },
  commandTimeout: {
    type: duration(),
    savedAs: "commandTimeoutMs",
    value: "duration",
    from: ANYWHERE,
    description: "End an agent's command, the check, the set-up or a hook after this long",
  },
  concurrency: { type: integer(1), value: "n", from: ANYWHERE, default: 8, description: "How many turns run at once" },
  notify: {
    type: COMMAND,
    value: "command",
    from: ANYWHERE,
    description: "Run this, with JSON on its stdin, when the run ends, asks or is held up",
  },
  confine: {
    type: CONFINE,
    off: "Let agents write anywhere that you can",
    from: ANYWHERE,
    description: "Also keep credentials and other hosts from agents, and confine your own commands too",
  },
  allowWrite: {
    type: { ...GLOBS, expected: "a list of paths" },
    value: "path",
    from: ANYWHERE,
    description: "Let agents write there too, besides their folder, temporary folders and package caches",
  },
  install: {
    type: COMMAND,
    value: "command",
    from: ANYWHERE,
    needs: "worktree",
    description: "Fetch the dependencies. Every checkout with the same manifests and lockfiles reuses the result",
  },
  setup: {
    type: COMMAND,
    value: "command",
    from: ANYWHERE,
    needs: "worktree",
    description: "Prepare the worktree and each fresh checkout, after the install",
  },
  dir: {
    type: text("the path of a folder"),
    value: "folder",
    from: ["config", "start"],
    needs: "worktree",
    description: "The folder of the repository where the agents, the set-up and the check work. Default: the top",
  },
  branch: {
    type: text("the name of a branch", ONE_LINE),
    savedAs: null,
    value: "name",
    from: ["start"],
    needs: "worktree",
    description: "The name of the run's new branch",
  },
  issue: {
    type: { ...text("an issue's number or URL", ONE_LINE), read: readIssue } as OptionType<string, number | string>,
    savedAs: null,
    value: "number or URL",
    from: ["start"],
    needs: "worktree",
    description: "Take the work item from this GitHub issue, which the pull request closes",
  },
  pr: {
    type: SWITCH,
    from: EACH_RUN,
    needs: "worktree",
    description: "On success, push the branch and open a pull request",
  },
  follow: {
    type: SWITCH,
    from: EACH_RUN,
    needs: "worktree",
    description: "With --pr, go on to follow the pull request until it is merged or closed",
  },
  trustBots: {
    type: { ...GLOBS, expected: 'a list of logins, such as ["some-reviewer[bot]"]' },
    from: ["config"],
    description: "The bots whose comments on a pull request count as feedback",
  },
} as const satisfies Record<string, Option>;

const OF_STAGES = {
  // On a start, `--check` is the workflow's own argument, and this is its default.
  check: {
    type: COMMAND,
    value: "command",
    from: ["config", "resume"],
    needs: "stages",
    description: "The command that must pass before each review",
  },
  checkRetries: {
    type: integer(0),
    value: "n",
    from: ANYWHERE,
    needs: "stages",
    default: 0,
    description: "Run a failed check again up to n times, and report a later pass as flaky",
  },
  protect: {
    type: GLOBS,
    value: "glob",
    from: ANYWHERE,
    needs: "stages",
    description: "Send back a round that changes these paths",
  },
  tests: {
    type: GLOBS,
    value: "glob",
    from: ANYWHERE,
    needs: "stages",
    description: "Which files are tests, in place of the usual names",
  },
  testFiles: {
    type: text("a command line that has {files}", "^$|\\{files\\}"),
    value: "command",
    from: ANYWHERE,
    needs: "stages",
    description: "Runs only the tests named in its {files}, for the evidence",
  },
  testReport: {
    type: text("a path or a glob"),
    value: "path or glob",
    from: ANYWHERE,
    needs: "stages",
    description: "The JUnit XML that the check writes, from the working folder",
  },
  knownFailures: {
    type: SWITCH,
    from: ANYWHERE,
    needs: "stages",
    description: "Ship, without Checked, when every failing test also fails on the base",
  },
  mutants: {
    type: integer(0),
    value: "n",
    from: ANYWHERE,
    needs: "stages",
    default: 20,
    description: "Try at most this many small faults in the changed lines, to see whether the tests notice",
  },
  evidence: {
    type: SWITCH,
    from: ANYWHERE,
    needs: "stages",
    default: true,
    description: "Run the old tests on the new code, and the new tests on the old code",
  },
  quick: {
    type: SWITCH,
    from: ["config", "start"],
    needs: "stages",
    description: "For small items: no planner, one review turn, and a judge only with --min-score",
  },
  minScore: {
    type: FRACTION,
    value: "0..1",
    from: ANYWHERE,
    needs: "stages",
    description: "Send back a change that the judge scores lower than this, and end as stopped if no round is left",
  },
  message: {
    type: choice("item", "repo"),
    value: "item or repo",
    from: ANYWHERE,
    needs: "stages",
    default: "item",
    description: "The commit's message: the work item, or one written in the repository's style",
  },
  title: {
    type: text("one line of text", ONE_LINE),
    value: "subject",
    from: EACH_RUN,
    needs: "stages",
    description: "The commit's subject",
  },
  signoff: { type: SWITCH, from: ANYWHERE, needs: "stages", description: "Add Signed-off-by to the commit" },
} as const satisfies Record<string, Option>;

type Table = typeof OF_RUNS & typeof OF_STAGES;
type Saved<Options extends Record<string, Option>> = {
  -readonly [Name in keyof Options as Options[Name] extends { savedAs: infer As } ? As & string : Name]?: ReturnType<
    Options[Name]["type"]["read"]
  >;
};

/** Each of these overrides the project's config, and is saved with the run. Numbers may be given as text. */
export type SettingOptions = {
  -readonly [Name in keyof Table as Table[Name]["from"][number] extends "config"
    ? never
    : Name]?: Table[Name]["type"]["given"];
};
export type SavedOptions = Saved<Table>;
export type StageSettings = Saved<typeof OF_STAGES>;

export function stageSettings(all: SavedOptions): StageSettings {
  return Object.fromEntries(Object.entries(all).filter(([name]) => name in OF_STAGES));
}

function readIssue(value: unknown): string | undefined {
  return typeof value === "number" || typeof value === "string" ? String(value).trim() || undefined : undefined;
}

/** An option with its name in the library and the config, such as `minScore`, and as a flag, such as `min-score`. */
export type NamedOption = Option & { name: string; flag: string; savedAs: string | null };

/** The options that the config, a start or a resume takes. */
export function optionsFrom(place: Option["from"][number]): NamedOption[] {
  return Object.entries<Option>({ ...OF_RUNS, ...OF_STAGES })
    .filter(([, { from }]) => from.includes(place))
    .map(([name, option]) => ({
      name,
      flag: name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
      savedAs: name,
      ...option,
    }));
}
