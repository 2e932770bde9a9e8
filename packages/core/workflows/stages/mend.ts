import { runAgain } from "./again.ts";
import type { Assessment } from "./assess.ts";
import { findingLine, judgeFindings, placed } from "./findings.ts";
import { outputEnded, paragraphs } from "./text.ts";
import type { Reopened, Work } from "./work.ts";

/** Has `ship` mend what `assess` found, and commit the fixes on top of the change. */
export async function mend(work: Work, found: Assessment, rounds: number = args.rounds): Promise<Assessment> {
  const { item, subject, base, head, memory, check, patches, checks } = work;
  const fixed = found.findings.filter(({ blocking }) => blocking);
  const list = fixed.map(findingLine).join("\n");
  const task = "The item is implemented and committed here. Mend what its review found:";
  const failure = checks.fresh?.code ? `It fails on the work so far. ${outputEnded(checks.fresh.stdout)}` : undefined;
  const reopened: Reopened = {
    ...{ item, subject, base, memory, check, patches: `${patches}/fixes` },
    ...{ settled: true, approved: true, refusesZero: true },
    handoff: paragraphs(task, list, work.verdict === "FIX" && work.review),
    sentBack: failure ? { by: "check", reason: failure } : undefined,
    spared: { from: base, to: head },
    // The reviews see the whole change, and the commit has the fixes alone.
    squash: { onto: found.head, subject: "Fix what the review found", body: list },
  };
  const ended = await runAgain({ name: "ship", args: { item, "require-judge": true, quick: false } }, reopened, {
    rounds,
  });
  if (ended.status === "blocked") return { ...found, reason: `${found.reason}; ${ended.reason}` };
  if (ended.status !== "shipped") {
    const reason = `${found.reason}; the fixes were not approved, as ${ended.reason}`;
    return { ...found, rounds, attempt: worktree?.branch, reason };
  }

  const { score, answers, checked, evidence, warnings, followUps, reason } = ended;
  const made = { score, answers, checked, evidence, warnings, followUps, reason, head: await git.head() };
  const findings = await placed({ base: found.base, head: made.head }, judgeFindings(ended, false));
  record("findings", { findings });
  return { ...found, ...made, status: "approved", branch: worktree?.branch, findings, fixed };
}
