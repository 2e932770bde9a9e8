import { testsIn } from "workflows:stages";

export const meta = {
  description: "What `workflows doctor --run` runs.",
  args: { check: { type: "string" } },
  worktree: true,
  setup: false,
};

const result = await git.check(args.check, { fresh: true, remember: true, again: true });
return { result, tests: (await testsIn(args.start)).length };
