import { type ShipResult, shipPlanned } from "workflows:stages";

export const meta = {
  description: "Split a goal into work items, and ship them one after another onto one branch.",
  args: {
    goal: { type: "text", positional: true, required: true },
    rounds: { type: "number", default: 3, description: "The most rounds for each item" },
    "max-items": { type: "number", default: 50, description: "The most items to ship" },
    parallel: { type: "number", description: "Ship this many items at once" },
    workflow: { type: "workflow", label: "name", default: "ship", description: "The workflow of each item" },
    check: { type: "string", label: "command", description: "Must pass before each review" },
  },
  worktree: true,
  exit: { stopped: 1 },
};

const RULE = "Answer through respond. `items` holds the whole text of each work item, in the order to ship them.";
const PARALLEL_RULE = `The items are shipped at the same time, and none sees the work of another unless you say so. For each \
item that needs another's work, add an entry to \`dependencies\`: its number as \`item\`, counted from 1, and as \`after\` \
the numbers of the items that it needs.`;
const NUMBER = { type: "integer", minimum: 1 };
const AFTER = { item: NUMBER, after: { type: "array", items: NUMBER } };
const DEPENDENCIES = { type: "array", items: { type: "object", properties: AFTER, required: ["item", "after"] } };

const { goal, rounds, check, parallel, "max-items": limit } = args;

/** Asks the planner for a queue. It is there to read, so whatever it leaves in the worktree is dropped. */
async function plan(head: string, done?: string, queue?: string): Promise<{ items: string[] }> {
  const items = { type: "array", items: { type: "string", pattern: "\\S" }, minItems: done ? 0 : 1 };
  const schema = {
    type: "object",
    properties: { items, ...(parallel && { dependencies: DEPENDENCIES }) },
    required: ["items"],
  };
  const prompt = done ? prompts.requeue({ goal, done, queue }) : prompts.split({ goal });
  const task = `${prompt}\n\n${RULE}${parallel ? ` ${PARALLEL_RULE}` : ""}`;
  const answer = await agent(task, { as: "planner", schema, endProcesses: true });
  await git.reset(head, { force: true });
  return answer;
}

export default async function () {
  if (!args.start || !worktree)
    throw new Error('campaign needs a worktree: use workflows campaign, or run("campaign", { repo })');
  const subject = await subjectOf(goal);
  if (parallel) return shipPlanned(subject, plan, { ...args, start: args.start, parallel, "max-items": limit });

  const items: { item: string; result: ShipResult }[] = [];
  const gathered = (field: "warnings" | "followUps") => [
    ...new Set(items.flatMap(({ result }) => result[field] ?? [])),
  ];
  const ending = (status: string, reason: string) => ({
    status,
    items,
    reason,
    warnings: gathered("warnings"),
    followUps: gathered("followUps"),
  });
  const stopped = (number: number, reason: string, queue: string[]) => ({
    ...ending("stopped", reason),
    report: [`stopped ${subject} at item ${number}: ${worktree?.path}`],
    queue,
  });

  let start: string = args.start;
  for (let { items: queue } = await plan(start); queue.length > 0; ) {
    const [number, [item = "", ...rest]] = [items.length + 1, queue];
    if (number > limit) {
      const reason = `--max-items ${limit} is reached, with ${queue.length} more in the queue`;
      log(reason);
      return stopped(number, reason, queue);
    }
    phase(`item ${number}: ${await subjectOf(item)}`);
    const { name = args.workflow, item: key = "item" } = args.workflow;
    const given = { [key]: item, start, patches: `${runDir}/item-${number}`, check };
    const { succeeded, doubts, tokens, cost, ...result } = await run(name, given, { rounds, judged: true });
    items.push({ item, result });
    if (!succeeded || result.score === 0)
      return stopped(number, `item ${number} is ${result.status}: ${result.reason}`, rest);

    start = await git.head();
    const remaining = rest.map((text, index) => `<item number="${index + 1}">\n${text.trim()}\n</item>`).join("\n\n");
    queue = (await plan(start, item, remaining)).items;
  }
  const head = start.slice(0, 7);
  return {
    ...ending("done", "the queue is empty"),
    head,
    report: [`done ${subject} in ${items.length} items, ${head}`],
  };
}
