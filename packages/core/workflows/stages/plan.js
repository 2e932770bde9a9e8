/** @import { Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { answerRule, NOTED } from "./answers.js";
import { checkBase, measures } from "./evidence.js";
import { paragraphs } from "./text.js";
import { begin, folder, remember } from "./work.js";

/** @type {typeof Stages.plan} */
export async function plan(options) {
  phase("plan");
  const given = options?.plan ?? undefined;
  if (given !== undefined && (typeof given !== "string" || !given.trim()))
    throw new TypeError("the option plan must be the text of a plan");
  const work = await begin(options);
  const planned = given === undefined && !isQuick(work);
  if (!planned) log(given ? "no planner, since you gave the plan" : "no planner, since this is a quick ship");
  const [answer] = await Promise.all([planned && askPlanner(work), checkBase(work)]);
  work.handoff = answer ? remember(work, "planner", answer) : given?.trim();
  record("plan", { item: work.item, subject: work.subject, start: work.start, handoff: work.handoff });
  return work;
}

/** @param {Work} work */
export function isQuick({ options, settings }) {
  return Boolean(options.quick ?? settings.quick);
}

/** @param {Work} work */
async function askPlanner(work) {
  const check =
    work.check &&
    paragraphs(
      `This command must pass before a review:\n\n${work.check}`,
      measures(work) &&
        "It is being run on the code as it is now, and the implementer is told if it fails. Run only the part of it that your plan depends on.",
    );
  const planner = await session("planner");
  await planner.ask(prompts.plan({ item: work.item, check, folder: folder() }));
  await planner.ask(prompts.challenge());
  const rule = answerRule("the handoff", "the decisions that you made, each with its reason");
  return planner.ask(paragraphs(prompts.handoff(), rule), { schema: NOTED, endProcesses: true });
}
