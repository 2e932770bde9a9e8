import {
  accept,
  blocked,
  check,
  commit,
  implement,
  include,
  judge,
  plan,
  review,
  sendBack,
  stopped,
  type Work,
} from "workflows:stages";

export const meta = {
  description: "Ship an item with a security review and a changelog entry.",
  args: {
    item: { type: "text", positional: true, required: true },
    rounds: { type: "number", default: 3 },
    check: { type: "string" },
  },
  worktree: true,
  exit: { blocked: 1, stopped: 1 },
};

async function isSecure(work: Work): Promise<boolean> {
  const patch = await git.diff({ from: work.base, to: work.head });
  const task = `List the security holes that this patch opens, if any.\n\n${patch}`;
  const holes = await agent(task, { label: "security", schema: { type: "array", items: { type: "string" } } });
  return holes.length === 0 || sendBack(work, "security", holes.join("\n"));
}

async function addEntry(work: Work): Promise<boolean> {
  const before = (await git.read("CHANGELOG.md", { commit: work.base })) ?? "";
  await sh("cat > CHANGELOG.md", { input: `- ${work.subject}\n${before}` });
  return include(work);
}

export default async function () {
  const work = await plan({ item: args.item });
  for (let round = 1; round <= args.rounds; round++) {
    if (!(await implement(work, round))) return blocked(work);
    if (!(await check(work)) || (await review(work)) !== "SHIP") continue;
    if (!(await isSecure(work)) || !(await addEntry(work))) continue;
    const judgement = await judge(work);
    const shipped = (await accept(work, judgement)) && (await commit(work, judgement));
    if (shipped) return shipped;
  }
  return stopped(work);
}
