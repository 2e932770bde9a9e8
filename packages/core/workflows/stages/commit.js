/** @import { Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { ending } from "./endings.js";
import { checkFresh, measures } from "./evidence.js";
import { ignoredFiles } from "./judge.js";
import { squashWithMessage } from "./message.js";
import { howItFailed } from "./run-check.js";
import { listed, oneLine } from "./text.js";
import { caution, pastHook, refresh } from "./work.js";

/** @type {typeof Stages.commit} */
export async function commit(work, judgement = {}) {
  const { base, head: approved, round } = work;
  const ready = await pastHook(work, () => git.preCommit({ base, head: approved, ...work.where }));
  if (!ready) return undefined;
  await refresh(work);

  const score = judgement.score?.toFixed(2);
  let checked = (await checkFresh(work, ready.commit)) && !work.freshCheck.otherCopy;
  const trailers = {
    ...work.options.trailers,
    Rounds: String(round),
    ...(score && { Judge: score }),
    ...(checked && { Checked: oneLine(work.check) }),
  };
  const { message, summary, ...squashed } = await squashWithMessage(work, {
    head: ready.commit,
    findings: judgement.findings ?? [],
    trailers,
  });
  let head = squashed.commit;
  // A post-commit hook may amend the commit that we have just vouched for.
  if (checked && squashed.tree !== ready.tree && !(await checkFresh(work, head))) {
    const { Checked: _, ...rest } = message.trailers;
    head = (await git.squash({ base, head, ...message, trailers: rest, hooks: false, ...work.where })).commit;
    checked = false;
  }

  work.head = head;
  const rewritten = (await git.changes({ from: approved, to: head })).map(({ path }) => path);
  caution(
    work,
    "hook",
    rewritten.length > 0 && `a Git hook changed these files after the review: ${listed(rewritten)}`,
  );
  caution(work, "not found", false);
  if (measures(work) && !checked) caution(work, "unchecked", await whyUnchecked(work, rewritten.length > 0));
  caution(
    work,
    "score",
    judgement.score === 0 &&
      "the judge found the change incomplete or incorrect, and scored it 0; read its findings before you use it",
  );
  record("commit", {
    head,
    base,
    file: await git.diff({ from: base, to: head, file: `${work.patches}/commit.patch` }),
  });

  const short = head.slice(0, 7);
  const verdicts = [work.approved && `the reviewer approved round ${round}`, score && `the judge scored it ${score}`];
  return ending(work, {
    ...{
      status: "shipped",
      head: short,
      ...(work.check && { checked }),
      ...judgement,
      subject: message.subject,
      summary,
    },
    reason: verdicts.filter(Boolean).join(", and ") || `round ${round} was committed`,
    report: [
      `shipped ${work.subject} in ${round} rounds, judge ${score ?? (judgement.judgeError === undefined ? "skipped" : "failed")}, ${short}`,
    ],
  });
}

/**
 * @param {Work} work
 * @param {boolean} rewritten
 */
async function whyUnchecked({ freshCheck, settings }, rewritten) {
  if (freshCheck.otherCopy)
    return `the commit has no Checked trailer, since the check may not have tested it: ${freshCheck.otherCopy}`;
  const ignored = await ignoredFiles();
  return [
    `in a fresh checkout${rewritten ? " of the files that a Git hook changed" : ""}, the check ${howItFailed(freshCheck)}, so the commit has no Checked trailer`,
    ignored && `it may need these ignored files, which do not ship: ${ignored}`,
    !settings.hasSetup && "if a checkout has to be prepared first, add that command as --setup",
  ]
    .filter(Boolean)
    .join("; ");
}
