import { answerRule, NOTED } from "./answers.ts";
import type { Replayed } from "./api.ts";
import { adopt } from "./begin.ts";
import { commitRound } from "./gate.ts";
import { listed, paragraphs } from "./text.ts";
import { brief, folder, remember, type Work } from "./work.ts";

const MESSAGE_CHARS = 4000;

/** A round of a landing that has a conflict: agents settle it, and any that later commits raise. False if nothing is left. */
export async function resolve(work: Work): Promise<boolean> {
  const span = { ...(work.reopened?.replay as { from: string; head: string }), onto: work.start };
  phase(`round ${work.round}: resolve`);
  while (work.conflict) {
    const { conflict, head: at } = work;
    const answer = await agent(taskFor(work, conflict), {
      as: "implementer",
      label: "resolve",
      schema: NOTED,
      endProcesses: true,
    });
    work.reply = remember(work, "resolver", answer);
    const isSettled = (await commitRound(work, `round ${work.round}`)) === "committed";
    record("round", { round: work.round, head: isSettled ? work.head : null, reply: work.reply });
    if (!isSettled) return true;

    const next = await git.replay({ ...span, after: conflict.commit, at, resolved: work.head });
    if (next.conflict) log(`conflict in ${listed(next.conflict.files)}`);
    [work.conflict, work.lastSentBack] = [next.conflict, undefined];
    await adopt(work, next.head);
  }
  return work.own !== work.start;
}

function taskFor(work: Work, { commit, files, collisions }: NonNullable<Replayed["conflict"]>): string {
  const messages = collisions.map(
    ({ commit, subject, body }) =>
      `<commit id="${commit.slice(0, 12)}">\n${paragraphs(subject, body.slice(0, MESSAGE_CHARS))}\n</commit>`,
  );
  const inputs = {
    item: work.item,
    conflicts: `The commit ${commit.slice(0, 12)} does not apply in:\n\n${files.map((file) => `- ${file}`).join("\n")}`,
    "newer commits": messages.join("\n"),
    check: work.check && `This command must pass afterwards:\n\n${work.check}`,
    "sent back": work.lastSentBack?.reason,
    folder: folder(),
  };
  const rule = answerRule("how you settled each conflict, for the reviewer", "what you kept of each side, and why");
  return brief(work.memory, prompts.resolve(inputs), rule);
}
