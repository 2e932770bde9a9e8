// A model groups the corrections. Which of its rules count is decided here, so that no template can loosen that.
import type { Correction, Rule } from "./api.ts";
import { begin, isReopened, reopenWithRound } from "./begin.ts";
import { commitRound } from "./gate.ts";
import { addRules, readInstructions } from "./instructions.ts";
import { recordPlan } from "./plan.ts";
import { oneLine, paragraphs } from "./text.ts";
import { caution, isLanding, type Work } from "./work.ts";

const MOST_RULES = 5;
const MOST_CASES = 200;
/** The share of a rule's words that another text must have to count as saying it. */
const SAME = 0.8;

const RULE = {
  type: "object",
  properties: {
    rule: { type: "string", pattern: "\\S", maxLength: 400 },
    cases: { type: "array", items: { type: "string" } },
  },
  required: ["rule", "cases"],
};
const RULES = { type: "object", properties: { rules: { type: "array", items: RULE } }, required: ["rules"] };

/** Begins work that adds rules to the project's instructions, or gives the reason that there are none to add. */
export async function lessons({ last = 100 }: { last?: number } = {}): Promise<Work | { reason: string }> {
  if (isReopened()) return toBeRead(await reopenWithRound({ item: "", evidence: false }));
  phase("learn");
  const { cases: all, seen, rules: earlier } = await corrections({ last });
  const open = all.filter(({ id }) => !earlier.some((rule) => rule.cases.includes(id)));
  const [found, told] = [open.filter(({ kind }) => kind === "finding"), open.filter(({ kind }) => kind !== "finding")];
  const cases = [...told, ...found].slice(0, MOST_CASES);
  if (changesOf(cases) < 2)
    return { reason: "fewer than two changes on this machine have a correction that no rule has come from" };
  if (cases.every(({ id }) => seen.includes(id))) return { reason: "nothing was corrected since the last learn" };

  const instructions = await readInstructions();
  const inputs = {
    instructions: instructions.text,
    "proposed before": earlier.map(({ rule, dropped }) => ({ rule, "turned down because": dropped })),
    cases: cases.map(({ id, kind, change, subject, text }) => ({ id, kind, change: change.slice(-8), subject, text })),
  };
  const task = paragraphs(prompts.learn(inputs), "Answer through respond, with the most useful rule first.");
  const answer: { rules: Rule[] } = await agent(task, { as: "planner", schema: RULES, endProcesses: true });
  await git.reset(args.start);

  const said = [...instructions.text.split(/\n\s*\n|\n(?=\s*(?:[-*+#]|\d+\.))/), ...earlier.map(({ rule }) => rule)];
  const rules = worthKeeping(answer.rules, cases, said);
  record("lessons", { seen: cases.map(({ id }) => id), rules });
  if (rules.length === 0) return { reason: `no new rule follows from ${cases.length} corrections` };

  const behind = ({ cases: ids }: Rule): string =>
    [...new Set(cases.flatMap(({ id, run, kind }) => (ids.includes(id) ? `${run} (${kind})` : [])))].join(", ");
  const item = paragraphs(
    `Add ${rules.length === 1 ? "a rule" : `${rules.length} rules`} to ${instructions.file}`,
    ...rules.map((one) => `- ${one.rule}\n  From the runs ${behind(one)}.`),
  );
  const work = await begin({ item, evidence: false });
  recordPlan(work);
  await addRules(instructions.file, rules);
  await commitRound(work, "rules");
  return toBeRead(work);
}

/** Every later agent will follow the rules, so they never land unread. This is how the brief comes to name their runs. */
function toBeRead(work: Work): Work {
  for (const [, rule = "", runs] of isLanding(work) ? [] : work.item.matchAll(/^- (.*)\n {2}(From the runs .*)/gm))
    caution(work, rule, `it proposed a rule: ${rule} ${runs}`);
  return work;
}

function worthKeeping(proposed: Rule[], cases: Correction[], said: string[]): Rule[] {
  const kept: Rule[] = [];
  for (const given of proposed) {
    const rule = oneLine(given.rule.replace(/\p{Cc}/gu, " ")).replace(/^[-*+] /, "");
    const own = cases.filter(({ id }) => given.cases.includes(id));
    const isKnown = [...said, ...kept.map((one) => one.rule)].some((text) => says(text, rule));
    const flaw = changesOf(own) < 2 ? "it comes from a single change" : isKnown && "it has been said before";
    if (flaw) log(`left out, since ${flaw}: ${rule}`);
    else if (kept.length < MOST_RULES) kept.push({ rule, cases: own.map(({ id }) => id) });
  }
  return kept;
}

function changesOf(cases: Correction[]): number {
  return new Set(cases.map(({ change }) => change)).size;
}

function says(text: string, rule: string): boolean {
  const words = (one: string): Set<string> => new Set(one.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
  const [theirs, ours] = [words(text), words(rule)];
  return [...ours].filter((word) => theirs.has(word)).length >= SAME * ours.size;
}
