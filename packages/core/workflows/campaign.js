export const meta = {
  description: "Split a goal into work items, and ship them one after another onto one branch.",
  args: {
    goal: { type: "text", positional: true, required: true },
    rounds: { type: "number", default: 3 },
    "max-items": { type: "number", default: 50 },
    check: { type: "string", label: "command" },
  },
  worktree: true,
  exit: { stopped: 1 },
};

const { goal, rounds, check } = args;
if (!args.start || !worktree)
  throw new Error('campaign needs a worktree: use workflows campaign, or run("campaign", { repo })');

const ANSWER_RULE =
  "Answer through respond. `items` holds the whole text of each work item, in the order to ship them.";
const subjectOf = (text) => (/[^\s#].*/.exec(text)?.[0] ?? text.trim().split("\n")[0]).trim();

/** Asks the planner for a queue. It is there to read, so whatever it leaves in the worktree is dropped. */
async function plan(prompt, minItems, HEAD) {
  const items = { type: "array", items: { type: "string", pattern: "\\S" }, minItems };
  const schema = { type: "object", properties: { items }, required: ["items"] };
  const answer = await agent(`${prompt}\n\n${ANSWER_RULE}`, { as: "planner", schema });
  const reset = 'git symbolic-ref HEAD "refs/heads/$BRANCH" && git reset -q --hard "$HEAD" && git clean -qffd';
  await sh(reset, { label: "git reset", env: { HEAD, BRANCH: worktree.branch } });
  return answer.items;
}

const items = [];
const stopped = (number) => ({
  status: "stopped",
  items,
  report: [`stopped ${subjectOf(goal)} at item ${number}: ${worktree.path}`],
});

let start = args.start;
let queue = await plan(prompts.split({ goal }), 1, start);
for (let number = 1; queue.length > 0; number++) {
  if (number > args["max-items"]) {
    log(`--max-items ${args["max-items"]} is reached, with ${queue.length} more in the queue`);
    return { ...stopped(number), queue };
  }
  const [item, ...rest] = queue;
  phase(`item ${number}: ${subjectOf(item)}`);
  const result = await run("ship", { item, rounds, start, patches: `${runDir}/item-${number}`, check });
  items.push({ item, result });
  if (result.status !== "shipped" || result.score === 0) return stopped(number);

  start = await sh(["git", "rev-parse", "HEAD"]);
  const remaining = rest.map((text, index) => `<item number="${index + 1}">\n${text.trim()}\n</item>`).join("\n\n");
  queue = await plan(prompts.requeue({ goal, done: item, queue: remaining }), 0, start);
}

const { head } = items.at(-1).result;
return { status: "done", head, items, report: [`done ${subjectOf(goal)} in ${items.length} items, ${head}`] };
