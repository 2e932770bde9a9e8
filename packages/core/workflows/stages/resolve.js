/** @import { Work } from "workflows:stages" */
import { answerRule, NOTED } from "./answers.js";
import { inspect } from "./gate.js";
import { paragraphs } from "./text.js";
import { brief, folder, pastHook, refresh, remember } from "./work.js";

const MESSAGE_CHARS = 4000;

/**
 * Has an agent settle the conflict that the files have, and commits them. False when the round is sent back.
 * @param {Work} work
 * @param {GitConflict} conflict
 */
export async function resolve(work, { commit, files, collisions }) {
  const { item, round, sentBack, start: base, own } = work;
  await refresh(work);
  phase(`round ${round}: resolve`);
  const messages = collisions.map(
    ({ commit, subject, body }) =>
      `<commit id="${commit.slice(0, 12)}">\n${paragraphs(subject, body.slice(0, MESSAGE_CHARS))}\n</commit>`,
  );
  const inputs = {
    item,
    conflicts: `The commit ${commit.slice(0, 12)} does not apply in:\n\n${files.map((file) => `- ${file}`).join("\n")}`,
    "newer commits": messages.join("\n"),
    check: work.check && `This command must pass afterwards:\n\n${work.check}`,
    "sent back": sentBack?.reason,
    folder: folder(),
  };
  const rule = answerRule("how you settled each conflict, for the reviewer", "what you kept of each side, and why");
  work.sentBack = undefined;
  const task = brief(work, prompts.resolve(inputs), rule);
  const answer = await agent(task, { as: "implementer", label: "resolve", schema: NOTED, endProcesses: true });
  work.reply = remember(work, "resolver", answer);

  const made = await pastHook(work, async () => {
    const pending = await git.pending({ base, own, ...work.where });
    return (await inspect(work, { ...pending, base }))
      ? git.commit(`round ${round}`, { since: own, ...work.where })
      : undefined;
  });
  if (made) work.head = made.commit;
  record("round", { round, head: made?.commit ?? null, reply: work.reply });
  return Boolean(made);
}
