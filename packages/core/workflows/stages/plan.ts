import { ASSUMPTIONS_RULE, answerRule, NOTED } from "./answers.ts";
import { begin, isReopened } from "./begin.ts";
import { checkBase, measures } from "./evidence.ts";
import { paragraphs } from "./text.ts";
import { folder, type Noted, remember, type Work, type WorkOptions } from "./work.ts";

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

async function askPlanner(work: Work): Promise<Noted> {
  const check =
    work.check &&
    paragraphs(
      `This command must pass before a review:\n\n${work.check}`,
      measures(work) && "It is being run on the code as it is now. Run only the part of it that your plan depends on.",
    );
  const planner = await session("planner");
  await planner.ask(prompts.plan({ item: work.item, check, folder: folder() }));
  await planner.ask(prompts.challenge());
  const rule = answerRule("the handoff", "the decisions that you made, each with its reason");
  return planner.ask(paragraphs(prompts.handoff(), `${rule} ${ASSUMPTIONS_RULE}`), {
    schema: NOTED,
    endProcesses: true,
  });
}
