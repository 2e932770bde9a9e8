import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Issue as Viewed } from "@workflows/git";
import { withoutEscapes } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { badUsage, type GivenArguments } from "../../catalog/arguments.ts";
import type { WorkflowInfo } from "../../catalog/workflows.ts";
import type { RunEvent } from "../../engine/events.ts";
import type { Settings } from "../../journal/entries.ts";
import { failFor, isRefusal, openGitHub } from "../../workspace/github.ts";

export interface IssueOptions {
  cwd?: string;
  /** The repository that a number refers to: its path, or its name on GitHub. The default is the one at `cwd`. */
  repo?: string;
  signal?: AbortSignal;
}

export interface Issue {
  number: number;
  url: string;
  open: boolean;
  /** The title, the body and the comments, as a work item. */
  text: string;
}

/** Reads an issue on GitHub through `gh`. `reference` is its number, `owner/name#number` or its URL. */
export async function readIssue(reference: number | string, options: IssueOptions = {}): Promise<Issue> {
  const { cwd = ".", repo = ".", signal } = options;
  const local = existsSync(resolve(cwd, repo));
  try {
    const github = openGitHub({ signal });
    const place = { repository: local ? undefined : repo };
    return asItem(await github.issue(resolve(cwd, local ? repo : "."), String(reference).trim(), place));
  } catch (cause) {
    if (signal?.aborted) throw new WorkflowError("interrupted", "interrupted before the run started", { cause });
    if (!isRefusal(cause)) failFor("--issue", cause);
    const message = `cannot read the issue ${reference}: ${cause.message}\ncheck the number, or give the issue's URL`;
    // Error bad-issue: --issue names no readable issue.
    throw new WorkflowError("bad-issue", message, { cause });
  }
}

/** Every open issue that has the label, oldest first. */
export async function readLabelled(label: string, { cwd = ".", repo = ".", signal }: IssueOptions): Promise<Issue[]> {
  const local = existsSync(resolve(cwd, repo));
  const issues = await openGitHub({ signal })
    .openIssues(resolve(cwd, local ? repo : "."), label, { repository: local ? undefined : repo })
    .catch((cause) => failFor("--issues", cause));
  return issues.map(asItem);
}

function asItem({ number, url, open, title, body, comments }: Viewed): Issue {
  const parts = [`# ${title}`, body, ...comments.flatMap(({ author, body }) => [`## Comment by ${author}`, body])];
  const text = parts.map((part) => withoutEscapes(part).trimEnd()).filter(Boolean);
  return { number, url, open, text: text.join("\n\n") };
}

/** The arguments of a new run, with the issue that `options` names as its text, and the setting that records this. */
export async function takeIssue(
  info: WorkflowInfo,
  options: IssueOptions & { issue?: number | string; args?: GivenArguments; onEvent?(event: RunEvent): void },
): Promise<{ args: GivenArguments; settings: Pick<Settings, "issue"> }> {
  const { issue, args = {} } = options;
  if (issue === undefined) return { args, settings: {} };
  const texts = Object.entries(info.args).filter(([, { type }]) => type === "text");
  const [name, argument] = texts.find(([, { positional }]) => positional) ?? texts[0] ?? [];
  if (!name) throw badUsage(`--issue is only for a workflow that takes a text, and ${info.name} takes none`);
  if (args[name] !== undefined) throw badUsage(`give either --issue or the ${argument?.label}, not both`);
  const { number, url, open, text } = await readIssue(issue, options);
  if (!open) options.onEvent?.({ type: "warning", message: `the issue ${url} is closed already` });
  return { args: { ...args, [name]: text }, settings: { issue: { number, url } } };
}
