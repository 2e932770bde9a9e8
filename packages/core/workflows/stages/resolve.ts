import { answerRule, NOTED } from "./answers.ts";
import type { Replayed } from "./api.ts";
import { commitRound } from "./gate.ts";
import { listed, paragraphs } from "./text.ts";
import { brief, caution, folder, remember, type Work } from "./work.ts";

const MESSAGE_CHARS = 4000;
const LISTED_LINES = 100;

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
  work.hadConflict = true;
  await noteDroppedLines(work);
  return work.own !== work.start;
}

/** Makes commits a part of the work, and takes out the files that the workflow will write again. */
export async function adopt(work: Work, head: string): Promise<void> {
  const paths = work.conflict ? [] : (work.reopened?.ownFiles ?? []);
  work.own = head;
  work.head = paths.length > 0 ? await git.overlay({ onto: head, from: work.base, paths }) : head;
  work.gated = work.head;
  if (paths.length === 0) return;
  work.setAsideFrom = head;
  await git.reset(work.head);
}

/** Taking one side of a file settles its conflict too, and no check need notice what the other side has lost. */
export async function noteDroppedLines(work: Work): Promise<void> {
  const { replay, ownFiles = [] } = work.reopened ?? {};
  const all = replay ? await git.droppedLines({ ...replay, onto: work.start, made: work.head }) : [];
  const dropped = all.filter(({ path }) => !ownFiles.includes(path));
  const whose = (side: string): string => (side === "change" ? "the item's" : "the newer commits'");
  const lines = dropped.map(({ side, path, line }) => `${whose(side)} ${line.slice(0, 200)} in ${path}`);
  const told = lines.slice(0, LISTED_LINES).map((line) => `- ${line}`);
  const ask =
    "Settling the conflict undid these lines, of which + was added and - removed. Make sure that what each was for is kept.";
  work.remarks =
    lines[0] &&
    paragraphs(
      "## Notes for this review",
      ask,
      told.join("\n"),
      lines.length > told.length && `There are ${lines.length} in all.`,
    );
  caution(work, "dropped lines", lines[0] && `the resolution of a conflict dropped ${listed(lines)}`);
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
