import type { ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import type { Launch } from "@workflows/core/tool";
import { failure } from "../base/errors.ts";
import type { Place } from "../base/place.ts";
import { readCli } from "../cli/child.ts";
import { type Catalog, type ProjectRun, projectRuns } from "../run/catalog.ts";
import { steer, steeredText } from "../run/steer.ts";
import type { Board, LiveRun } from "../session/board.ts";
import { runLabel, runLines, workflowLines } from "./listings.ts";
import { argumentWords, firstWord, splitWords } from "./words.ts";

interface Invocation {
  /** What was typed after the action's name. */
  text: string;
  ctx: ExtensionCommandContext;
  place: Place;
  board: Board;
  catalog: Catalog;
}

export interface Action {
  syntax: string;
  description: string;
  /** The runs that it can take, for one that takes a run. */
  takes?(run: ProjectRun): boolean;
  /** Gives what to tell the user. */
  run(invocation: Invocation): Promise<string | undefined>;
}

const resumable = ({ state }: ProjectRun): boolean => state !== "finished" && state !== "running";
const cancellable = ({ state }: ProjectRun): boolean => state === "running" || state === "waiting";

export const ACTIONS: Readonly<Record<string, Action>> = {
  list: {
    syntax: "list",
    description: "List the workflows",
    run: async ({ catalog, place }) => workflowLines(await catalog.readAfresh(place), place.cwd).join("\n"),
  },
  run: {
    syntax: "run <name or file> [arguments]",
    description: "Start a run; run list shows the project's runs",
    async run(invocation) {
      const [name, rest] = firstWord(invocation.text);
      if (!name) throw failure("usage", "missing workflow; /workflow list shows their names");
      if (name === "list") return runLines(await projectRuns(invocation.place)).join("\n");
      return start({ name, words: argumentWords(rest) }, invocation);
    },
  },
  create: {
    syntax: "create",
    description: "Design and write a new typed workflow",
    run: (invocation) => start({ name: "create", words: argumentWords(invocation.text) }, invocation),
  },
  resume: {
    syntax: "resume [run-id]",
    description: "Continue a run, or answer its question",
    takes: resumable,
    async run(invocation) {
      const [given, words] = idAndFlags(invocation.text);
      const resume =
        given ?? (await choose("resume", (await projectRuns(invocation.place)).filter(resumable), invocation));
      if (resume === undefined) return undefined;
      const answers = words.some((word) => /^--answer(=|$)/.test(word));
      if (findLive(invocation.board, resume) && !answers)
        // Error run-busy: The run is still live.
        throw failure("run-busy", `run ${resume} is running in this session`);
      return start({ resume, words }, invocation);
    },
  },
  steer: {
    syntax: "steer <run-id> [--call <n>] <text>",
    description: "Tell a run's agent something",
    takes: ({ state }) => state !== "finished",
    async run({ text: typed, place }) {
      const [runId, rest] = firstWord(typed);
      const [, call, text] = /^(?:--call[= ]\s*(\S+)\s*)?(.*)$/s.exec(rest) ?? [];
      if (!runId || !text) throw failure("usage", "usage: /workflow steer <run-id> [--call <n>] <text>");
      return steeredText(await steer(place, { runId, text, call }));
    },
  },
  cancel: {
    syntax: "cancel [run-id]",
    description: "Stop a run, which stays resumable",
    takes: cancellable,
    run: cancel,
  },
  show: {
    syntax: "show [run-id]",
    description: "Show a run's steps; by default the newest run's",
    takes: () => true,
    async run({ text, place }) {
      const [given, words] = idAndFlags(text);
      const id = given ?? (await projectRuns(place))[0]?.runId;
      return id ? readCli(place, { action: "command", argv: ["show", id, ...words] }) : runLines([]).join("\n");
    },
  },
  delete: {
    syntax: "delete <run-id>",
    description: "Remove a stopped run for good",
    takes: (run) => !cancellable(run),
    async run({ text, place, board }) {
      const [id, words] = idAndFlags(text);
      if (!id) throw failure("usage", "missing run ID; /workflow run list shows them");
      if (findLive(board, id))
        throw failure("run-busy", `run ${id} is live; stop it first with: /workflow cancel ${id}`);
      return readCli(place, { action: "command", argv: ["delete", id, ...words] });
    },
  },
};

async function start(launch: Launch, { board, place, ctx }: Invocation): Promise<undefined> {
  const { done } = board.start(launch, place);
  // In print mode Pi quits as soon as the command returns.
  if (!ctx.hasUI) await done;
  return undefined;
}

async function cancel(invocation: Invocation): Promise<string | undefined> {
  const { text, board, place } = invocation;
  const words = splitWords(text);
  // Passing over a word that is not understood would stop a run that the user did not mean.
  if (words.length > 1 || words[0]?.startsWith("-")) throw failure("usage", "usage: /workflow cancel [run-id]");
  let [id] = words;
  const executing = board.live.filter(({ progress }) => !progress.asking);
  const sole = id === undefined && executing.length === 1 ? executing[0] : undefined;
  if (id === undefined && !sole) {
    const runs = (await projectRuns(place)).filter(cancellable);
    const running = runs.filter(({ state }) => state === "running");
    id = await choose("cancel", running.length > 0 ? running : runs, invocation);
    if (id === undefined) return undefined;
  }
  const live = sole ?? findLive(board, id as string);
  const asking = live?.progress.asking;
  live?.stop.abort();
  await live?.done;
  if (live && !asking) return undefined;
  // A run that waits has no process to interrupt, so the command records its stop.
  const said = await readCli(place, { action: "command", argv: ["stop", id as string] });
  return said.replace("with: workflows resume", "with: /workflow resume");
}

function idAndFlags(text: string): [id: string | undefined, flags: string[]] {
  const words = splitWords(text);
  return words[0]?.startsWith("-") ? [undefined, words] : [words[0], words.slice(1)];
}

/** Only by a whole id or its last 8 characters. Whether a prefix is unique is for the command to say. */
function findLive(board: Board, id: string): LiveRun | undefined {
  const wanted = id.toLowerCase();
  return board.live.find(
    ({ progress: { runId = "" } }) => runId.toLowerCase() === wanted || runId.endsWith(`-${wanted}`),
  );
}

/** The only run, or the one that the user picks. */
async function choose(verb: string, runs: ProjectRun[], { ctx }: Invocation): Promise<string | undefined> {
  if (runs.length === 0) throw failure("no-run", `this project has no run to ${verb}`);
  if (runs.length === 1) return runs[0]?.runId;
  const labels = runs.slice(0, 15).map((run) => `${run.runId} ${runLabel(run)}`);
  if (!ctx.hasUI) throw failure("ambiguous-run", [`give the id of the run to ${verb}:`, ...labels].join("\n"));
  return (await ctx.ui.select(`Which run do you want to ${verb}?`, labels))?.split(" ")[0];
}
