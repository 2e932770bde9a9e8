import { ASSUMPTIONS_RULE, answerRule, NOTED } from "./answers.ts";
import { background, images } from "./background.ts";
import { opensWith } from "./begin.ts";
import { baseFailure } from "./evidence.ts";
import { commitRound } from "./gate.ts";
import { noteDroppedLines, resolve } from "./resolve.ts";
import { handOff } from "./review.ts";
import { paragraphs } from "./text.ts";
import { brief, folder, refresh, remember, type Work } from "./work.ts";

const NO_PLAN = "There is no separate plan. Work from the item itself.";

/** Has an agent do a round, inspects its files and commits them. False when they are as they were at the start. */
export const implement: (work: Work, round?: number) => Promise<boolean> = opensWith(doRound);

async function doRound(work: Work, round: number = work.reply === undefined ? 1 : work.round + 1): Promise<boolean> {
  // A run that stops ends with this same call, so a higher limit on rounds only adds calls.
  await refresh(work);
  if (work.ended) return false;
  await handOff(work);
  const { item, handoff: plan = NO_PLAN, sentBack } = work;
  work.round = round;
  [work.lastSentBack, work.sentBack, work.verdict] = [sentBack, undefined, undefined];
  if (work.conflict) return resolve(work);

  phase(`round ${round}: implement`);
  const failure = sentBack?.by === "check" && sentBack.reason;
  const check =
    work.check && paragraphs(`This command must pass before a review:\n\n${work.check}`, baseFailure(work), failure);
  const sent = failure ? undefined : sentBack?.reason;
  const inputs = { item, background: background(work), plan, check, "sent back": sent, folder: folder() };
  const rule = answerRule("your reply to the reviewer", "what you tried and what you observed");
  const task = brief(work.memory, prompts.implement(inputs), `${rule} ${ASSUMPTIONS_RULE}`, assumed(work));
  work.reply = remember(
    work,
    "implementer",
    await agent(task, { as: "implementer", schema: NOTED, endProcesses: true, ...images(work) }),
  );

  const before = work.gated;
  const outcome = await commitRound(work, `round ${round}`, [work.unchanged]);
  if (outcome === "unchanged") await git.reset(work.start, work.where);
  const edited = work.ownFiles.length > 0 ? await git.changes({ from: before, to: work.head }) : [];
  work.ownFiles = work.ownFiles.filter((file) => !edited.some(({ path }) => path === file));
  if (work.hadConflict) await noteDroppedLines(work);
  record("round", { round, head: outcome === "committed" ? work.head : null, reply: work.reply });
  return outcome !== "unchanged";
}

function assumed({ assumptions }: Work): string {
  const ask =
    "These have been assumed so far. Copy into `settled` each that the user has decided since, or that no longer holds:";
  return assumptions.length > 0 ? paragraphs(ask, assumptions.map((one) => `- ${one}`).join("\n")) : "";
}
