import { begin, blocked, commit, implement, stopped } from "workflows:stages";

export const meta = {
  description: "Give one work item to one session, with no plan and no review. It is what eval compares ship with.",
  args: {
    item: { type: "text", label: "work item", positional: true, required: true },
    check: { type: "string", label: "command", description: "The session is told of it, and nothing else runs it" },
  },
  worktree: true,
  exit: { blocked: 1, stopped: 1 },
};

export default async function () {
  const work = await begin({ ...args, item: args.item, fresh: false });
  if (!(await implement(work))) return blocked(work);
  return (!work.sentBack && (await commit(work))) || stopped(work);
}
