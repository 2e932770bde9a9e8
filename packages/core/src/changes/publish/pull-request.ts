import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Destination, GitHub, NewPullRequest } from "@workflows/git";
import { withoutEscapes } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { isObject, type Json } from "../../base/json.ts";
import { harmlessTitle } from "../../base/markdown.ts";
import { type Result, resultOf } from "../../base/result.ts";
import { oneLine } from "../../base/text.ts";
import { Publisher } from "../../calls/git/pull-requests.ts";
import { loadMeta } from "../../catalog/meta.ts";
import { KeyedCalls } from "../../engine/call.ts";
import type { Finish, Program } from "../../engine/execute.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Workspace } from "../../engine/workspace.ts";
import type { Settings } from "../../journal/entries.ts";
import { readNotes } from "../../journal/notes.ts";
import { readEntries } from "../../journal/read.ts";
import { readArgs, readHeader } from "../../journal/saved-run.ts";
import { spendOf } from "../../journal/totals.ts";
import { failFor, isRefusal, refuseMerged, scopeGitHub } from "../../workspace/github.ts";
import { continuedIn } from "../facts.ts";
import { addToList, readList, readNote, sequelOf, writeNote } from "../sequel.ts";
import { describe, NOT_READY, obstaclesOf } from "./description.ts";
import { type About, publishItem, publishItems, publishProposed } from "./items.ts";

interface Publication {
  scope: Scope;
  github: GitHub;
  worktree: NonNullable<Workspace["worktree"]>;
  head: string;
  result: Result;
  /** Set when the branch is that of an earlier run. */
  continued?: ReturnType<typeof continuedIn>;
  about?: About;
}

const PHASE = "pull request";
/** GitHub takes 256. */
const TITLE_CHARS = 250;

/** Tries the login and the right to push, and changes nothing. */
export async function checkPullRequest(
  github: GitHub,
  run: { cwd: string; runId: string; start: string; warn(message: string): void },
): Promise<void> {
  const { cwd, runId, start, warn } = run;
  const to = await github.destination(cwd).catch((cause) => failFor("--pr", cause));
  const { remote, selector, forkOwner } = to;
  const branch = `workflows-check/${runId}`;
  const refused = (remedy: string) => (cause: unknown) => {
    if (!isRefusal(cause)) failFor("--pr", cause);
    // Error cannot-push: The remote refused a trial push.
    throw new WorkflowError("cannot-push", `--pr cannot use ${remote}: ${cause.message}\n${remedy}`, { cause });
  };
  const asked = selector ? `check that ${selector} is the repository` : "check the remote";
  await github.pullRequests(cwd, to, branch).catch(refused(`${asked}, and your login with: gh auth status`));
  await github
    .push(cwd, { remote, commit: start, branch, dryRun: true })
    .catch(refused("check the remote's URL, and that Git may push there"));
  if (forkOwner) {
    const undo = "for one in the fork, run: gh repo set-default --unset";
    warn(`the pull request will open in ${selector}, which is gh's default repository here; ${undo}`);
  }
  const ahead = await github.countUnpushed(cwd, remote, start);
  const [commits, those] = ahead === 1 ? ["1 commit", "that"] : [`${ahead} commits`, "those"];
  if (ahead > 0) warn(`the base is ${commits} ahead of ${remote}, and the pull request will publish ${those} too`);
}

/** After a program that ends with exit code 0, pushes its branch and opens a pull request for it. */
export function withPullRequest(program: Program): Program {
  return async (scope) => {
    const { worktree } = scope.workspace;
    if (worktree) {
      const now: Parameters<typeof publishItem>[3] = (where, what, about) =>
        publish(scope, where, what, { about }, true);
      scope.execution.service(Publisher).offer = (item) => publishItem(scope, worktree, item, now);
    }
    const finish = await program(scope);
    if (worktree && resultOf(finish.result).items?.some(({ id }) => id))
      return publishItems(scope, worktree, finish, (where, what, about) => publish(scope, where, what, { about }));
    if (worktree && resultOf(finish.result).runs)
      return publishProposed(scope, worktree, finish, (where, what, more) => publish(scope, where, what, more));
    if (!worktree || finish.exitCode !== 0) return finish;
    const continued = continuedIn(readArgs(scope.execution.host.store));
    if (!continued) return publish(scope, worktree, finish);
    const { branch, base: start } = continued.work;
    const shipped = resultOf(finish.result).status === "shipped";
    return shipped ? publish(scope, { ...worktree, branch, start }, finish, { continued }) : finish;
  };
}

async function publish(
  scope: Scope,
  worktree: Publication["worktree"],
  finish: Finish,
  more?: Pick<Publication, "continued" | "about">,
  isInCall = false,
): Promise<Finish> {
  const { execution } = scope;
  const { path, branch, start } = worktree;
  const github = scopeGitHub(scope);
  const head = await github.branchHead(path, branch).catch((cause) => failFor("--pr", cause));
  if (head === start) {
    execution.emit({ type: "warning", message: `${branch} has no commits, so no pull request was opened` });
    return finish;
  }

  const publication = { scope, github, worktree, head, result: resultOf(finish.result), ...more };
  const calls = new KeyedCalls(scope);
  function step(command: string, work: (publication: Publication) => Promise<string>): Promise<Json> {
    const run = (): Promise<Json> => work(publication).catch((cause) => failFor("--pr", cause));
    const spec = { kind: "sh", label: command, args: { command, head }, run };
    return isInCall ? run() : calls.call(`${command} ${head}`, spec, { phase: PHASE });
  }
  if (!isInCall) execution.emit({ type: "phase", title: PHASE });
  await step("git push", push);
  const url = await step("gh pr create", open);
  writeNote(execution.host.runsDir, changeOf(publication), "pr", String(url));
  const result = isObject(finish.result) ? { ...finish.result, pr: url } : finish.result;
  return { ...finish, result, report: [...finish.report, `pull request ${url}`] };
}

/** Replaces a commit that this run pushed before a redo or that a revision has built on, and never one that somebody else added. */
async function push(publication: Publication): Promise<string> {
  const { scope, github, worktree, head, continued } = publication;
  const [{ path, branch }, { runsDir, store }, change] = [worktree, scope.execution.host, changeOf(publication)];
  const { remote } = await github.destination(path);
  const tip = await github.remoteTip(path, remote, branch);
  const pushed = `pushed ${head} to ${branch} on ${remote}`;
  if (tip === head) return pushed;
  await refuseMerged(github, path, branch, readNote(runsDir, change, "pr"));
  // The store has the superseded calls too, and a push that a kill cut short.
  const ours =
    readEntries(store, "call-started").some(({ data }) => data.key === `git push ${tip}`) ||
    (continued ? [continued.pushed, continued.work.head] : readList(runsDir, change, "pushed")).includes(tip ?? "");
  addToList(runsDir, change, "pushed", head);
  try {
    await github.push(path, { remote, commit: head, branch, replacing: ours ? tip : undefined });
  } catch (cause) {
    if (!tip || ours || !isRefusal(cause)) throw cause;
    const problem = `${branch} on ${remote} has commits that this run did not push, and they were left alone`;
    const remedy = continued
      ? "finish with resume --no-pr, and then take them over with land --pr"
      : "merge them in the run's worktree, or delete that remote branch, and then resume";
    throw new WorkflowError("branch-moved", `${problem}; ${remedy}\n${cause.message}`, { cause });
  }
  return pushed;
}

/** GitHub is asked first, because a kill may have come between its answer and the journal. */
async function open(publication: Publication): Promise<string> {
  const { scope, github, worktree, head, result } = publication;
  const { path, branch, base: given = "main" } = worktree;
  const to = await github.destination(path);
  const known = await github.pullRequests(path, to, branch);
  const existing = known.find(({ state }) => state === "OPEN") ?? known.find(({ headRefOid }) => headRefOid === head);
  const doubts = obstaclesOf(result);
  const warn = (message: string): void => scope.execution.emit({ type: "warning", message });
  let opened = existing && { url: existing.url, draft: existing.isDraft };
  if (!opened) {
    const from = [to.remote, "upstream"].find((remote) => given.startsWith(`${remote}/`));
    const name = from ? given.slice(from.length + 1) : given;
    // A fork need not have the branches of its parent, so there it is GitHub that says whether this one exists.
    const base = to.forkOwner || (await github.remoteTip(path, to.remote, name)) ? name : undefined;
    const text = await write(publication, to);
    writeFileSync(descriptionFile(publication), text.body);
    const main = base && issuesOf(publication).length > 0 ? await github.defaultBranch(path, to) : undefined;
    if (main && main !== base)
      warn(`the pull request is aimed at ${base}, and GitHub closes an issue only on a merge into ${main}`);
    opened = await github.createPullRequest(path, to, { branch, base, ...text, draft: doubts.length > 0 });
  }
  const { store, runsDir } = scope.execution.host;
  const described =
    readList(runsDir, changeOf(publication), "pushed").some((one) => one !== head) ||
    readEntries(store, "call-started").some(
      ({ data }) => data.key.startsWith("gh pr create ") && data.key !== `gh pr create ${head}`,
    );
  if (existing && (described || publication.continued) && !(await update(publication, to, opened)))
    warn(`the description of ${existing.url} was left as it is, and is about an earlier commit`);
  if (doubts.length > 0) {
    const state = opened.draft ? "is a draft, because" : "could not be made a draft, although";
    warn(`the pull request ${state} ${doubts.join(", and ")}`);
  }
  return opened.url;
}

/** Brings the pull request of a revised or redone branch up to date. Gives false if its description stays, as one that was edited does. */
async function update(
  publication: Publication,
  to: Destination,
  opened: { url: string; draft: boolean },
): Promise<boolean> {
  const { github, worktree, result } = publication;
  // The commit is pushed, so the rest is not worth failing for.
  const refused = (error: unknown): false => (isRefusal(error) ? false : failFor("--pr", error));
  const draft = obstaclesOf(result).length > 0;
  const file = descriptionFile(publication);
  // A draft that the user chose stays one.
  const wasDoubted = existsSync(file) && readFileSync(file, "utf8").includes(NOT_READY);
  if (draft !== opened.draft && (draft || wasDoubted)) {
    if ((await github.setDraft(worktree.path, opened.url, draft).catch(refused)) !== false) opened.draft = draft;
  }
  if (!existsSync(file)) return false;
  const { body } = await write(publication, to);
  const done = await github
    .rewriteDescription(worktree.path, opened.url, readFileSync(file, "utf8"), body)
    .catch(refused);
  if (done) writeFileSync(file, body);
  return done;
}

/** Where the description that was last sent is kept, for a run and all of its revisions. */
function descriptionFile(publication: Publication): string {
  return join(publication.scope.execution.host.runsDir, changeOf(publication), "pull-request.md");
}

function changeOf({ scope, about }: Publication): string {
  return sequelOf(scope.execution.host.runsDir, about?.runId ?? scope.runId).first;
}

function issuesOf({ scope, about, continued }: Publication): About["issues"] {
  return about?.issues ?? [scope.execution.settings.issue ?? continued?.issue ?? []].flat();
}

async function write(publication: Publication, to: Destination): Promise<Pick<NewPullRequest, "title" | "body">> {
  const { scope, github, worktree, head, result, about } = publication;
  const { host, journal, settings } = scope.execution;
  const messages = (await github.messages(worktree.path, worktree.start, head)).filter((message) => message.trim());
  const [subject = "", ...rest] = messages.length === 1 ? (messages[0] as string).split("\n") : [];
  const message = subject ? rest.join("\n") : messages.map((one) => `- ${one.split("\n", 1)[0]}`).join("\n");
  const found = oneLine(withoutEscapes(journal.secrets.mask(subject || readHeader(host.store).title)), TITLE_CHARS);
  const issues = issuesOf(publication);
  const closes = issues.map((issue) => referenceTo(issue, to)).join(", closes ");
  const { item = await itemOf(scope), spend = spendOf(journal.totals) } = about ?? {};
  return {
    title:
      oneLine(
        settings.title ? withoutEscapes(journal.secrets.mask(settings.title)) : harmlessTitle(found),
        TITLE_CHARS,
      ) || worktree.branch,
    body: describe({
      ...journal.secrets.mask({ result, message, item }),
      closes,
      spend,
    }),
  };
}

/** What the run planned for, or the text that it was started with when its children did the planning. */
async function itemOf({ execution, inputs }: Scope): Promise<string | undefined> {
  const plans = readNotes(execution.journal).flatMap((note) =>
    note.type === "record" && note.kind === "plan" && isObject(note.data) ? [{ ...note, item: note.data.item }] : [],
  );
  if (plans.length === 0) return undefined;
  const meta = await loadMeta(inputs.main.file, inputs.main);
  const args = readArgs(execution.host.store);
  // The text of a revision is only its request.
  const given = continuedIn(args) ? undefined : Object.entries(args).find(([name]) => meta.args[name]?.type === "text");
  const item = given?.[1] ?? plans.find(({ parent }) => parent === 0)?.item;
  return typeof item === "string" ? item : undefined;
}

/** A bare number means an issue of the pull request's own repository. */
function referenceTo({ number, url }: NonNullable<Settings["issue"]>, { repository }: Destination): string {
  const [host, owner, name] = url.toLowerCase().split("/").slice(2);
  if (!repository) return `#${number}`;
  if (host !== repository.host.toLowerCase()) return url;
  const same = `${owner}/${name}` === `${repository.owner}/${repository.name}`.toLowerCase();
  return `${same ? "" : `${owner}/${name}`}#${number}`;
}
