/** @import { Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { answerRule, NOTED } from "./answers.js";
import { checkBase } from "./evidence.js";
import { paragraphs } from "./text.js";
import { begin, folder, remember } from "./work.js";

/** @type {typeof Stages.plan} */
export async function plan(options) {
  phase("plan");
  const work = await begin(options);
  const [answer] = await Promise.all([askPlanner(work), checkBase(work)]);
  work.handoff = remember(work, "planner", answer);
  record("plan", { item: work.item, subject: work.subject, start: work.start, handoff: work.handoff });
  return work;
}

/** @param {Work} work */
async function askPlanner({ item }) {
  const planner = await session("planner");
  await planner.ask(prompts.plan({ item, folder: folder() }));
  await planner.ask(prompts.challenge());
  const rule = answerRule("the handoff", "the decisions that you made, each with its reason");
  return planner.ask(paragraphs(prompts.handoff(), rule), { schema: NOTED, endProcesses: true });
}
