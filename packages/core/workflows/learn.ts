import { check, commit, lessons, stopped } from "workflows:stages";

export const meta = {
  description: "Turn what people have corrected more than once into rules in AGENTS.md, as a change to read and land.",
  args: {
    last: { type: "number", default: 100, description: "How many of this repository's newest runs to read" },
    check: { type: "string", label: "command", description: "Must pass with the new rules" },
  },
  worktree: true,
  exit: { blocked: 1, stopped: 1 },
};

export default async function () {
  const work = await lessons({ last: args.last });
  if ("reason" in work) {
    await git.leave();
    return { status: "unchanged", branch: null, ...work, report: [`nothing to learn: ${work.reason}`] };
  }
  return ((await check(work)) && (await commit(work))) || stopped(work);
}
