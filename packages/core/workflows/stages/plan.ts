import { ASSUMPTIONS_RULE, answerRule, NOTED } from "./answers.ts";
import type { Session } from "./api.ts";
import { background, images } from "./background.ts";
import { begin, isReopened } from "./begin.ts";
import { checkBase, measures } from "./evidence.ts";
import { paragraphs } from "./text.ts";
import { sound, VERDICT_FIELDS } from "./verdicts.ts";
import { folder, type Noted, remember, type Work, type WorkOptions } from "./work.ts";

const ENDING_RULE = `This item is one of a backlog, whose author will read your answer in the morning. In these cases only, end your reply
with a line that says so, and in the last three write no plan:
\`Verdict: quick\` if it is a few lines whose plan needs no second look; \`Verdict: decision\` if a wrong guess at what is
meant would waste the work; \`Verdict: split\` if it is too much for one commit; \`Verdict: done\` if the code does it already.`;
const VERDICT_RULE = `Give that \`verdict\` through respond. A decision needs the one \`question\` that settles it, and your \`proposal\`. A split
needs its \`parts\` in order, each a whole item that starts with its title and leaves the project working. For done, the
\`reason\` is the place that shows it. Say \`ready\` if you would rather go on.`;

/** Starts the work with a planner's handoff, unless it has a `plan` or is `quick`, and starts the check on the base. */
export async function plan(options: WorkOptions): Promise<Work> {
  if (!isReopened()) phase("plan");
  const given = options?.plan ?? undefined;
  if (given !== undefined && (typeof given !== "string" || !given.trim()))
    throw new TypeError("the option plan must be the text of a plan");
  const work = await begin(options);
  const planned = given === undefined && !work.settings.quick && !work.reopened;
  if (!planned && !work.reopened)
    log(given ? "no planner, since you gave the plan" : "no planner, since this is a quick ship");
  void checkBase(work);
  const answer = planned && (await askPlanner(work));
  work.handoff ??= answer ? remember(work, "planner", answer) : given?.trim();
  recordPlan(work);
  return work;
}

export function recordPlan({ item, subject, start, handoff, reopened }: Work): void {
  record("plan", { item: reopened?.squash?.body ?? item, subject, start, handoff: reopened ? undefined : handoff });
}

async function askPlanner(work: Work): Promise<Noted | undefined> {
  const check =
    work.check &&
    paragraphs(
      `This command must pass before a review:\n\n${work.check}`,
      measures(work) && "It is being run on the code as it is now. Run only the part of it that your plan depends on.",
    );
  const { mayEnd, attachments } = work.about;
  const planner = await session("planner");
  const prompt = prompts.plan({ item: work.item, background: background(work), check, folder: folder() });
  const text = await planner.ask(paragraphs(prompt, mayEnd && ENDING_RULE), attachments && images(work));
  const verdict = verdictIn(text);
  if (mayEnd && verdict === "quick" && work.options.quick !== false) {
    log("the planner found it small enough for --quick");
    work.options.quick = true;
    await git.reset(work.head, work.where);
    return { text, notes: [] };
  }
  if (mayEnd && (await hasEnded(work, planner, text))) return undefined;
  const challenged = await planner.ask(prompts.challenge());
  if (mayEnd && (await hasEnded(work, planner, challenged))) return undefined;
  const rule = answerRule("the handoff", "the decisions that you made, each with its reason");
  return planner.ask(paragraphs(prompts.handoff(), `${rule} ${ASSUMPTIONS_RULE}`), {
    schema: NOTED,
    endProcesses: true,
  });
}

function verdictIn(reply: string): string | undefined {
  return /^[\s>*_`#-]*verdict[*_`]*:[\s*_`]*(quick|decision|split|done)\b/im.exec(reply)?.[1]?.toLowerCase();
}

async function hasEnded(work: Work, planner: Session, reply: string): Promise<boolean> {
  if (!/decision|split|done/.test(verdictIn(reply) ?? "")) return false;
  const schema = { type: "object", properties: VERDICT_FIELDS, required: ["verdict"] };
  const found = sound(await planner.ask(VERDICT_RULE, { schema, endProcesses: true }));
  if (found.verdict === "ready" || found.verdict === "quick") return false;
  await git.reset(work.head, work.where);
  // A team's workflow may go on with agents of its own.
  [work.ended, work.handoff] = [found, reply];
  return true;
}
