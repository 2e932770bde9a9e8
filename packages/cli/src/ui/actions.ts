// Each action is a command line of ours. So it is checked, queued and detached exactly as one that the user types.
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Json, ShownRun } from "@workflows/core";
import { usageError } from "../input/flags.ts";
import { listOf, pick, resumable, textOf, wordsOf } from "../report/format.ts";
import { answerFrom } from "./question-form.ts";
import type { Invocation } from "./run-command.ts";
import { LIMITS } from "./views/form.tsx";

type Form = URLSearchParams;

/** With `=`, no value can be taken for a flag. */
function flags(form: Form, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const value = form.get(name)?.trim();
    return value ? `--${name}=${value}` : [];
  });
}

function switches(form: Form, names: readonly string[]): string[] {
  return names.filter((name) => form.has(name)).map((name) => `--${name}`);
}

function textIn(form: Form, name: string): string {
  return (form.get(name) ?? "").replaceAll("\r\n", "\n").trim();
}

function steer({ runId }: ShownRun, form: Form): Invocation {
  const to = form.get("call") === "all" ? ["--all"] : flags(form, ["call"]);
  return { argv: ["builtin:steer", ...to, "--", runId, textIn(form, "text")] };
}

export const RUN_ACTIONS: Readonly<Record<string, (run: ShownRun, form: Form) => Invocation>> = {
  revise: ({ runId }, form) => ({ argv: ["builtin:revise", runId, "--detach"], input: requestFrom(form) }),
  land({ runId }, form) {
    const runs = (form.get("runs") ?? runId).split(" ");
    return {
      argv: ["builtin:land", ...switches(form, ["force", form.has("pr") ? "pr" : "push"]), "--detach", "--", ...runs],
    };
  },
  drop: ({ runId }, form) => ({
    argv: ["builtin:drop", ...flags(form, ["because"]), ...switches(form, ["undo"]), "--detach", "--", runId],
  }),
  continue: ({ runId, cwd }, form) => ({
    argv: ["builtin:backlog", `--continue=${form.get("run") ?? runId}`, ...switches(form, ["split"]), "--detach"],
    cwd,
  }),
  steer,
  stop: ({ runId }) => ({ argv: ["stop", runId] }),
  resume: (run, form) => ({
    argv: ["resume", run.runId, ...flags(form, [...Object.keys(LIMITS), "check"]), "--detach"],
    after: textIn(form, "text") ? steer(run, form) : undefined,
  }),
  answer(run, form) {
    const question = run.questions?.find(({ id }) => String(id) === form.get("question"));
    if (!question) throw usageError("this question is no longer open");
    const answer = `--answer=${answerFrom(question, form)}`;
    return { argv: ["resume", resumable(run), `--question=${question.id}`, answer, "--detach"] };
  },
};

/** The item goes by stdin, where it is only ever text, and never the name of a file. */
export function shipFrom(form: Form): Invocation {
  const cwd = resolve(textIn(form, "folder").replace(/^~(?=\/|$)/, homedir()));
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw usageError(`${cwd} is no folder; give the path of a repository on this machine`);
  }
  const options = [...flags(form, ["check", "budget", "rounds", "base", "model"]), ...switches(form, ["queue"])];
  return { argv: ["ship", ...options, "--detach"], input: textIn(form, "item"), cwd };
}

/** The words about the whole change, and each comment with the line that it is on. */
function requestFrom(form: Form): string {
  const comments = listOf(commentsIn(form)).flatMap((comment) => {
    const [path, line, code] = ["path", "line", "code"].map((key) => textOf(pick(comment, key)));
    const text = wordsOf(pick(comment, "text"));
    const side = pick(comment, "removed") ? " (a removed line, by its old number)" : "";
    return text ? `${path}:${line}${side}\n> ${code?.trim()}\n${text.trim()}` : [];
  });
  const said = textIn(form, "request");
  if (!said && comments.length === 0) throw usageError("say what to change, or comment on a line of the diff");
  return [said || "Address the review comments", ...comments].join("\n\n");
}

function commentsIn(form: Form): Json {
  try {
    return JSON.parse(form.get("comments") || "[]");
  } catch {
    throw usageError("the comments cannot be read; reload the page");
  }
}
