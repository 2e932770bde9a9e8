// A push that a script or an agent makes with its own `git` is held until we have looked at its commits. A `git` of ours,
// first on the PATH, gives each push a pre-push hook, which asks through files: those reach out of any confinement.
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellCommand } from "../base/errors.ts";

export interface HeldPush {
  /** Where it was started, and the Git directory that it sends from. */
  cwd: string;
  gitDir: string;
  /** The remote's name, or else its address, and its address. */
  remote: string;
  url: string;
  commits: string[];
}

const POLL_MS = 100;

/** An alias that pushes may commit too. */
const OTHER_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-rebase", "post-merge"];

const wrapper = (git: string, hooks: string): string => `#!/bin/sh
word= flag= folder=.
for word; do
  [ "$flag" != -C ] || folder=$word
  if [ -n "$flag" ]; then flag=; continue; fi
  case $word in -C | -c | --git-dir | --work-tree) flag=$word ;; -*) ;; *) break ;; esac
done
if [ -n "$WORKFLOWS_GIT_DIR" ] && [ -z "$GIT_DIR" ] && [ "$word" != clone ] && [ "$word" != init ] &&
  [ "$(${git} -C "$folder" rev-parse --show-toplevel 2>/dev/null)" = "$WORKFLOWS_WORK_TREE" ]; then
  export GIT_DIR="$WORKFLOWS_GIT_DIR" GIT_WORK_TREE="$WORKFLOWS_WORK_TREE"
fi
case $word in
  push | status | diff | log | show | add | commit | config | grep | rev-* | ls-* | cat-file) does=$word ;;
  subtree) does=$* ;;
  *) does=$(${git} -C "$folder" config --get "alias.$word" 2>/dev/null) ;;
esac
case $does in *push*) ;; *) exec ${git} "$@" ;; esac
export WORKFLOWS_NO_VERIFY=
for word; do
  shift
  if [ "$word" = --no-verify ]; then WORKFLOWS_NO_VERIFY=1; else set -- "$@" "$word"; fi
done
count=\${GIT_CONFIG_COUNT:-0}
export "GIT_CONFIG_KEY_$count=core.hooksPath" "GIT_CONFIG_VALUE_$count="${hooks} GIT_CONFIG_COUNT=$((count + 1))
exec ${git} "$@"
`;

const hook = (asks: string): string => `#!/bin/sh
GIT_CONFIG_COUNT=$((GIT_CONFIG_COUNT - 1))
refs=$(cat)
ask=$(mktemp ${asks}/XXXXXXXX) || exit
printf '%s\\0' "$PWD" "$(git rev-parse --absolute-git-dir)" "$1" "$2" "$refs" > "$ask" && mv "$ask" "$ask.ask" || exit
until [ -e "$ask.answer" ]; do [ -d ${asks} ] && sleep 0.1 || exit; done
refusal=$(cat "$ask.answer"; rm "$ask.answer")
[ -z "$refusal" ] || { echo "$refusal" >&2; exit 1; }
own=$(git rev-parse --git-path hooks/pre-push)
[ -n "$WORKFLOWS_NO_VERIFY" ] || [ ! -x "$own" ] || { [ -z "$refs" ] || echo "$refs"; } | "$own" "$@"
`;

const FORWARD = `#!/bin/sh
GIT_CONFIG_COUNT=$((GIT_CONFIG_COUNT - 1))
own=$(git rev-parse --git-path "hooks/\${0##*/}")
[ -n "$WORKFLOWS_NO_VERIFY" ] || [ ! -x "$own" ] || exec "$own" "$@"
`;

export class PushWatch {
  readonly #bin: string;
  readonly #timer: NodeJS.Timeout;

  /** `git` is the real program, and commands can write in `asks`. `judge` gives the reason to refuse a push, if there is one. */
  constructor(
    { folder, asks, git }: { folder: string; asks: string; git: string },
    judge: (push: HeldPush) => Promise<string | undefined>,
  ) {
    const hooks = join(folder, "hooks");
    this.#bin = join(folder, "bin");
    rmSync(asks, { recursive: true, force: true });
    for (const path of [this.#bin, hooks, asks]) mkdirSync(path, { recursive: true });
    writeFileSync(join(this.#bin, "git"), wrapper(shellCommand(git), shellCommand(hooks)), { mode: 0o755 });
    writeFileSync(join(hooks, "pre-push"), hook(shellCommand(asks)), { mode: 0o755 });

    for (const name of OTHER_HOOKS) writeFileSync(join(hooks, name), FORWARD, { mode: 0o755 });
    // A login shell sets the PATH anew, and Bash reads this file after that.
    const own = process.env.BASH_ENV ? `. ${shellCommand(process.env.BASH_ENV)}\n` : "";
    const bin = shellCommand(this.#bin);
    writeFileSync(`${this.#bin}.sh`, `${own}case :$PATH: in *:${bin}:*) ;; *) PATH=${bin}:$PATH ;; esac\n`);

    async function answer(name: string): Promise<void> {
      // Out of the commands' reach, it can no longer turn into a link.
      const taken = join(folder, name);
      renameSync(join(asks, name), taken);
      if (!lstatSync(taken).isFile()) return;
      const [cwd = "", gitDir = "", remote = "", url = "", refs = ""] = readFileSync(taken, "utf8").split("\0");
      rmSync(taken);
      const commits = [...refs.matchAll(/ (?!0+ )([0-9a-f]{40,64}) \S+ [0-9a-f]+$/gm)].map(([, id]) => id as string);
      const refusal = await judge({ cwd, gitDir, remote, url, commits }).catch(
        (error: Error) => `the push could not be searched for secrets: ${error.message}`,
      );
      writeFileSync(taken, refusal ?? "");
      renameSync(taken, join(asks, name.replace(/ask$/, "answer")));
    }
    // A command that has removed the folder gets no answer, and its hook gives up.
    const look = async (): Promise<unknown> =>
      Promise.all(readdirSync(asks).flatMap((name) => (name.endsWith(".ask") ? answer(name) : [])));
    this.#timer = setInterval(() => look().catch(() => {}), POLL_MS).unref();
  }

  /** For a command to watch. With `real`, its Git keeps to that Git directory while the worktree is lent to agents. */
  variables(path: string | undefined, real?: { top: string; gitDir: string }): Record<string, string | undefined> {
    const pinned = { WORKFLOWS_GIT_DIR: real?.gitDir, WORKFLOWS_WORK_TREE: real?.top };
    return { PATH: `${this.#bin}:${path}`, BASH_ENV: `${this.#bin}.sh`, ...pinned };
  }

  close(): void {
    clearInterval(this.#timer);
  }
}
