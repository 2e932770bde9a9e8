import { resolve } from "node:path";
import { type Checkout, createGit, openCheckout, withoutEscapes } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import type { ReviewTarget as Change } from "../../base/script-api/runs.ts";
import { oneLine } from "../../base/text.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { failFor, openGitHub } from "../../workspace/github.ts";
import type { Notice } from "../../workspace/start-notice.ts";
import { forkPoint } from "../fork-point.ts";
import type { Origin, OriginRequest } from "./origin.ts";

const UNPREPARED = { install: undefined, setup: undefined };

interface Place {
  root: string;
  checkout: Checkout;
  request: OriginRequest;
}

const PULL_REQUEST = /^(https?:\/\/[^/\s]+\/[^/\s]+\/[^/\s]+\/pull\/\d+)(?:[/?#]\S*)?$/i;
const STEERING =
  /(^|\/)(\.(workflows|pi|claude|agents)(\/|$)|(AGENTS|CLAUDE)(\.\w+)?\.md$|\.(worktreeinclude|gitmodules)$)/i;

/** A worktree that has a copy of a branch, a range of commits, a pull request, or the user's files as they are now. */
export async function changeOrigin(name: string, given: Json | undefined, request: OriginRequest): Promise<Origin> {
  if (given !== undefined && typeof given !== "string") throw badUsage(`--${name} must be a string`);
  const folder = resolve(request.cwd, request.repo ?? ".");
  const root = await createGit(request.git).findRoot(folder);
  if (!root) {
    const remedy = "run this in a checkout, or give the path of one as --repo";
    // Error no-repository: The folder is in no Git repository.
    throw new WorkflowError("no-repository", `${folder} is not in a Git repository; ${remedy}`);
  }
  const place = { root, checkout: openCheckout({ path: root }, request.git), request };
  const target = given?.trim() ?? "";
  const url = PULL_REQUEST.exec(target)?.[1];
  if (request.args.comment === true && !url) throw badUsage("--comment needs the URL of a pull request to review");
  if (request.flags.pr && request.args.fix !== true) throw badUsage("only --fix makes a commit for --pr to publish");
  const settings = request.settingsOf(request.cwd);
  const { trusted = true, ...change } = url
    ? await pullRequest(place, url)
    : { ...(await commits(place, target)), trusted: true };

  // Fixes belong on the branch that was reviewed, and `land` and `--pr` take them there.
  const onto = (await place.checkout.findBranch(change.name).catch(() => undefined)) && change.name;
  const range = `${change.base.slice(0, 7)}..${change.head.slice(0, 7)}`;
  const notices: Notice[] = [{ type: "log", text: `change: ${change.name}, ${range}` }];
  const origin = (own: Change, start: string): Origin => ({
    ...{ settings, notices, args: { [name]: own as unknown as Json } },
    title: request.args.item === undefined ? oneLine(change.pullRequest?.title ?? change.name, 72) : undefined,
    place: { cwd: request.cwd, repo: root, base: onto ?? start, start },
  });
  // An empty change needs no set-up.
  if (change.base === change.head) Object.assign(settings, UNPREPARED);
  if (trusted || request.args.trust === true) return origin(change, change.head);

  if (request.args.fix === true) throw badUsage("--fix builds on somebody else's code here, so it needs --trust");
  const confined = Boolean(settings.confine);
  const untrusted = { ...(await withhold(place, change)), mayCheck: confined || request.args.check !== undefined };
  settings.noCommands = !confined;
  if (!untrusted.mayCheck) Object.assign(settings, UNPREPARED);
  // Adding a worktree runs the post-checkout hook, which often installs whatever the files ask for.
  return origin({ ...change, untrusted }, untrusted.mayCheck ? untrusted.commit : change.base);
}

async function commits({ root, checkout, request }: Place, target: string): Promise<Change> {
  const git = createGit(request.git);
  const [, from, to] = /^(.*?)\.\.\.?(.*)$/.exec(target) ?? [];
  if (from !== undefined) {
    if (request.base !== undefined) throw badUsage("a range has its own base, so it takes no --base");
    const [older, head] = [await git.resolveBase(root, from || "HEAD"), await git.resolveBase(root, to || "HEAD")];
    return { name: target, base: await sharedCommit(checkout, head, [older], from || "HEAD"), head };
  }
  const tip = await git.resolveBase(root, target || "HEAD");
  const name = target || ((await git.currentBranch(root)) ?? "HEAD");
  const base = await git.findBase(root, request.base);
  const upstream = request.base === undefined ? [`refs/remotes/origin/${base.name}`] : [];
  // On the base branch itself, the change is what has not been pushed.
  const pushed = name === base.name ? await forkPoint(checkout, tip, upstream) : undefined;
  return {
    name,
    base: pushed ?? (await sharedCommit(checkout, tip, [base.commit, ...upstream], base.name)),
    head: target ? tip : await checkout.capture(),
  };
}

async function sharedCommit(checkout: Checkout, head: string, others: string[], name: string): Promise<string> {
  const shared = await forkPoint(checkout, head, others);
  if (shared) return shared;
  const remedy = "name another with --base, or in a shallow clone run: git fetch --unshallow";
  // Error unknown-base: The base names no commit.
  throw new WorkflowError("unknown-base", `the change shares no commit with ${name}; ${remedy}`);
}

async function pullRequest({ root, checkout, request }: Place, url: string): Promise<Change & { trusted: boolean }> {
  if (request.base !== undefined) throw badUsage("a pull request has its own base, so it takes no --base");
  const found = await openGitHub(request.git)
    .fetchPullRequest(root, url)
    .catch((cause) => failFor("a pull request's URL", cause));
  const { head, author, own } = found;
  const base = await sharedCommit(checkout, head, [found.baseTip], "its base branch");
  if (base === head) throw badUsage(`${url} has no commit that its base lacks; give the range of commits to review`);
  const text = { title: withoutEscapes(found.title), body: withoutEscapes(found.body) };
  return { name: url, base, head, pullRequest: { url, author, ...text }, trusted: own };
}

async function withhold({ checkout }: Place, { base, head }: Change): Promise<{ commit: string; withheld: string[] }> {
  const steering = async (to: string): Promise<string[]> =>
    (await checkout.changes({ from: base, to })).map(({ path }) => path).filter((path) => STEERING.test(path));
  // The config and the prompts are read from the user's checkout, which may be on this very pull request.
  const shared = await checkout.mergeBase("HEAD", head);
  const [taken] = shared && (await checkout.mergeBase(shared, base)) === base ? await steering(shared) : [];
  if (taken) {
    const problem = `your checkout has commits of this pull request, which change ${taken}`;
    // Error untrusted-checkout: Your checkout has config from the pull request under review.
    throw new WorkflowError("untrusted-checkout", `${problem}; switch to the base branch first, or add --trust`);
  }
  const withheld = await steering(head);
  const commit = withheld.length > 0 ? await checkout.overlay({ onto: head, from: base, paths: withheld }) : head;
  return { commit, withheld };
}
