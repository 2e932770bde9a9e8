import { errorCode, WorkflowError } from "../base/errors.ts";
import type { CommandOutcome, Shell } from "../base/shell.ts";
import { commandFailed } from "../calls/command.ts";

/** Nobody is there to answer a prompt, and `gh` must print plain JSON. */
const ENV = { GIT_TERMINAL_PROMPT: "0", GH_PROMPT_DISABLED: "1", GH_FORCE_TTY: undefined, CLICOLOR_FORCE: undefined };
/** Every `gh` command exits with this when it needs a login. */
const GH_NEEDS_LOGIN = 4;

export interface PullRequest {
  url: string;
  state: "OPEN" | "CLOSED" | "MERGED";
  headRefOid: string;
}

/** A repository's remote on GitHub, through Git and `gh`. */
export class GitHub {
  readonly #shell: Shell;
  readonly #cwd: string;
  readonly #signal: AbortSignal;

  constructor(shell: Shell, cwd: string, signal: AbortSignal) {
    this.#shell = shell;
    this.#cwd = cwd;
    this.#signal = signal;
  }

  async git(...args: string[]): Promise<string> {
    const outcome = await this.#run(["git", ...args]);
    if (outcome.code !== 0) throw commandFailed(`git ${args[0]}`, outcome);
    return outcome.stdout.trim();
  }

  /** `origin`, or the only remote. */
  async remote(): Promise<string> {
    const remotes = await this.#remotes();
    const remote = remotes.length === 1 ? remotes[0] : remotes.find((name) => name === "origin");
    if (remote) return remote;
    const message = `--pr needs a remote to push to, and ${this.#cwd} has none called origin; add it with git remote add`;
    throw new WorkflowError("no-remote", message);
  }

  /** The commit at which the remote has the branch now. */
  async tip(branch: string): Promise<string | undefined> {
    const ref = `refs/heads/${branch}`;
    const lines = (await this.git("ls-remote", "--", await this.remote(), ref)).split("\n");
    return lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
  }

  async pullRequests(branch: string): Promise<PullRequest[]> {
    return JSON.parse(await this.#gh("list", [`--head=${branch}`, "--state=all", "--json=url,state,headRefOid"]));
  }

  /** Gives the URL. Without `base`, it is the default branch. */
  async create(request: { branch: string; base?: string; title: string; body: string }): Promise<string> {
    const { branch, base, title, body } = request;
    const flags = [`--head=${branch}`, ...(base ? [`--base=${base}`] : []), `--title=${title}`, "--body-file=-"];
    return (await this.#gh("create", flags, body)).split("\n").at(-1) as string;
  }

  async #gh(verb: string, flags: string[], input?: string): Promise<string> {
    const outcome = await this.#run(["gh", "pr", verb, ...flags, ...(await this.#repoFlag())], input).catch((cause) => {
      if (errorCode(cause) !== "command-not-started") throw cause;
      const message = "--pr needs gh, which is not on the PATH; install it from https://cli.github.com";
      throw new WorkflowError("gh-missing", message, { cause });
    });
    if (outcome.code === 0) return outcome.stdout.trim();
    if (outcome.code !== GH_NEEDS_LOGIN) throw commandFailed(`gh pr ${verb}`, outcome);
    throw new WorkflowError("gh-logged-out", "--pr needs gh to be logged in; log in with: gh auth login");
  }

  /** Among several remotes `gh` prefers `upstream`, which does not have the branch. */
  async #repoFlag(): Promise<string[]> {
    if ((await this.#remotes()).length === 1) return [];
    const url = await this.git("remote", "get-url", "--push", "--", await this.remote());
    return [`--repo=${url.replace(/^(https?:\/\/)[^/]*@/, "$1")}`];
  }

  async #remotes(): Promise<string[]> {
    return (await this.git("remote")).split("\n").filter(Boolean);
  }

  #run(argv: string[], input?: string): Promise<CommandOutcome> {
    return this.#shell.run(argv, { cwd: this.#cwd, env: { ...ENV, GH_REPO: undefined }, input, signal: this.#signal });
  }
}
