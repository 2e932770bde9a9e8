import { DEPENDENCIES, shipInParallel } from "./backlog/goal.js";

export const meta = {
  description: "Split a goal into work items, and ship them one after another onto one branch.",
  args: {
    goal: { type: "text", positional: true, required: true },
    rounds: { type: "number", default: 3, description: "The most rounds for each item" },
    "max-items": { type: "number", default: 50, description: "The most items to ship" },
    parallel: { type: "number", description: "Ship this many items at once" },
    check: { type: "string", label: "command", description: "Must pass before each review" },
  },
  worktree: true,
  exit: { stopped: 1 },
};

const { goal, rounds, check } = args;
if (!args.start || !worktree)
  throw new Error('campaign needs a worktree: use workflows campaign, or run("campaign", { repo })');

const ANSWER_RULE =
  "Answer through respond. `items` holds the whole text of each work item, in the order to ship them.";
const subject = await subjectOf(goal);

/** Asks the planner for a queue. It is there to read, so whatever it leaves in the worktree is dropped. */
async function plan(prompt, minItems, head) {
  const items = { type: "array", items: { type: "string", pattern: "\\S" }, minItems };
  const properties = { items, ...(args.parallel && { dependencies: DEPENDENCIES.schema }) };
  const schema = { type: "object", properties, required: ["items"] };
  const rule = args.parallel ? `${ANSWER_RULE} ${DEPENDENCIES.rule}` : ANSWER_RULE;
  const answer = await agent(`${prompt}\n\n${rule}`, { as: "planner", schema, endProcesses: true });
  await git.reset(head, { force: true });
  return answer;
}

if (args.parallel) return shipInParallel(subject, plan);

const items = [];
const gathered = (field) => [...new Set(items.flatMap(({ result }) => result[field] ?? []))];
const ending = (status, reason) => ({
  status,
  items,
  reason,
  warnings: gathered("warnings"),
  followUps: gathered("followUps"),
});
const stopped = (number, reason) => ({
  ...ending("stopped", reason),
  report: [`stopped ${subject} at item ${number}: ${worktree.path}`],
});

let start = args.start;
let { items: queue } = await plan(prompts.split({ goal }), 1, start);
for (let number = 1; queue.length > 0; number++) {
  if (number > args["max-items"]) {
    const reason = `--max-items ${args["max-items"]} is reached, with ${queue.length} more in the queue`;
    log(reason);
    return { ...stopped(number, reason), queue };
  }
  const [item, ...rest] = queue;
  phase(`item ${number}: ${await subjectOf(item)}`);
  const result = await run("ship", { item, rounds, start, patches: `${runDir}/item-${number}`, check });
  items.push({ item, result });
  if (result.status !== "shipped" || result.score === 0) {
    return { ...stopped(number, `item ${number} is ${result.status}: ${result.reason}`), queue: rest };
  }

  start = await git.head();
  const remaining = rest.map((text, index) => `<item number="${index + 1}">\n${text.trim()}\n</item>`).join("\n\n");
  queue = (await plan(prompts.requeue({ goal, done: item, queue: remaining }), 0, start)).items;
}

const { head } = items.at(-1).result;
return { ...ending("done", "the queue is empty"), head, report: [`done ${subject} in ${items.length} items, ${head}`] };
