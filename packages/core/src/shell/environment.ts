import type { Shell } from "../base/shell.ts";

/** Nobody is there to close an editor, page through output or type a password. A command's own `env` wins over these. */
export const NO_PROMPTS: Readonly<Record<string, string>> = {
  // `true` accepts the text as it stands, so `git commit --amend` and `git rebase --continue` keep their message.
  EDITOR: "true",
  VISUAL: "true",
  GIT_EDITOR: "true",
  GIT_SEQUENCE_EDITOR: "true",
  GH_EDITOR: "true",
  PAGER: "cat",
  GIT_PAGER: "cat",
  GH_PAGER: "cat",
  MANPAGER: "cat",
  GIT_TERMINAL_PROMPT: "0",
  // Empty, it also keeps Git from core.askPass and SSH_ASKPASS. Credential helpers still answer.
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
  GH_PROMPT_DISABLED: "1",
};

/** For our own clone or push, whose credentials an editor or a CI job may hand out through `GIT_ASKPASS`. */
export function withAskPass(shell: Shell): Shell["run"] {
  return (argv, options) =>
    shell.run(argv, { ...options, env: { GIT_ASKPASS: process.env.GIT_ASKPASS, ...options.env } });
}
