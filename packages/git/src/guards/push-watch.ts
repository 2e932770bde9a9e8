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

const wrapper = (git: string, hooks: string): string => `#!/bin/sh
word= is_value=
for word; do
  if [ -n "$is_value" ]; then is_value=; continue; fi
  case $word in -C | -c | --git-dir | --work-tree) is_value=1 ;; -*) ;; *) break ;; esac
done
[ "$word" = push ] || exec ${git} "$@"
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

export class PushWatch {
  /** Goes first on the PATH of the commands to watch. */
  readonly bin: string;
  readonly #timer: NodeJS.Timeout;

  /** `git` is the real program, and commands can write in `asks`. `judge` gives the reason to refuse a push, if there is one. */
  constructor(
    { folder, asks, git }: { folder: string; asks: string; git: string },
    judge: (push: HeldPush) => Promise<string | undefined>,
  ) {
    const hooks = join(folder, "hooks");
    this.bin = join(folder, "bin");
    rmSync(asks, { recursive: true, force: true });
    for (const path of [this.bin, hooks, asks]) mkdirSync(path, { recursive: true });
    writeFileSync(join(this.bin, "git"), wrapper(shellCommand(git), shellCommand(hooks)), { mode: 0o755 });
    writeFileSync(join(hooks, "pre-push"), hook(shellCommand(asks)), { mode: 0o755 });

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

  close(): void {
    clearInterval(this.#timer);
  }
}
