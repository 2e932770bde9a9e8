// One pass over a whole backlog, before any item is paid for.
import { images } from "../background.ts";
import { oneLine, paragraphs } from "../text.ts";
import { describeVerdict, sound, VERDICT_FIELDS, type Verdict } from "../verdicts.ts";
import { amend, type Item, named, type Queue, split, update } from "./item.ts";

type Answer = Verdict & { name: string; after?: string[] };

const ANSWER = {
  type: "object",
  properties: { name: { type: "string" }, ...VERDICT_FIELDS, after: { type: "array", items: { type: "string" } } },
  required: ["name", "verdict"],
};
const SCHEMA = { type: "object", properties: { items: { type: "array", items: ANSWER } }, required: ["items"] };
const CHARS = { item: 4000, all: 200_000 };
/** Each costs about as much as a long item, and providers limit their number. */
const IMAGES = 20;
const SKIP = /^skip\.?$/i;
const YES = /^(y|yes|ok|okay)?\.?$/i;
/** The command answers this one itself, when it has asked the others on a terminal. */
const START = { type: "boolean", $comment: "start" };

/** Leaves in `queue.asking` the questions that items wait for. */
export async function triage(queue: Queue): Promise<void> {
  const items = queue.items.filter(({ status }) => status === "waiting");
  if (items.length === 0) return;
  phase("triage");
  const answers = new Map((await askPlanner(items)).reverse().map((answer) => [answer.name.trim(), answer]));
  const sorted = new Set(items);
  const questions: (() => Promise<void>)[] = [];
  for (const item of items) {
    const { after = [], ...given } = answers.get(item.name) ?? ({ verdict: "ready" } as Answer);
    const found = sound(given);
    for (const other of named(queue, after).filter((one) => sorted.has(one)))
      if (!waitsFor(queue, item, other) && !waitsFor(queue, other, item))
        item.behind = [...(item.behind ?? []), other.name];
    const { verdict } = found;
    const said =
      verdict === "ready" ? verdict : verdict === "quick" ? "small enough for --quick" : await describeVerdict(found);
    log(
      `${item.name}: ${said}${item.behind ? `; it touches the same code as ${item.behind.join(", ")}, and starts later` : ""}`,
    );
    if (verdict === "quick" && item.quick === undefined) amend(item, { quick: true, isSmall: true });
    if (verdict === "done")
      update(
        item,
        { status: "skipped", reason: `triage found that ${said}`, done: true, wasDone: true },
        { quietly: true },
      );
    if (verdict !== "decision" && verdict !== "split") continue;
    update(item, { status: "asking", reason: said }, { quietly: true });
    questions.push(() => (verdict === "decision" ? decide(item, found) : offerSplit(queue, item, found)));
  }
  // As a saved call, this also keeps each answer's resume from saying the verdicts again.
  await git.reset(queue.tip, { force: true });
  for (const ask of questions) {
    const asked: Promise<unknown> = ask().then(() => queue.asking.delete(asked));
    queue.asking.add(asked);
  }
}

/** Waits for every answer, and for a yes. */
export async function confirm(queue: Queue): Promise<void> {
  await Promise.all(queue.asking);
  const items = queue.items.filter(({ status }) => status === "waiting");
  if (items.length === 0 || (await input(`Start ${items.map(({ name }) => name).join(", ")}?`, { schema: START })))
    return;
  for (const item of items) update(item, { status: "skipped", reason: "you did not start it" });
}

async function askPlanner(items: Item[]): Promise<Answer[]> {
  const most = Math.min(CHARS.item, Math.floor(CHARS.all / items.length));
  const cut = (text: string): string =>
    text.length > most ? `${text.slice(0, most).toWellFormed()}\n[It goes on.]` : text;
  const shown = items
    .flatMap(({ attachments = [] }) => attachments.filter(({ isImage }) => isImage))
    .filter((one, index, all) => all.findIndex(({ copy }) => copy === one.copy) === index)
    .slice(0, IMAGES);
  const list = items.map(({ name, text, after, history, attachments = [] }) => {
    const files = attachments.map(({ path, text, copy }) => {
      const number = shown.findIndex((one) => one.copy === copy) + 1;
      return `Its agents will be given the file ${path}${number ? `, which is image ${number} of this message` : ""}.${text ? `\n${text}` : ""}`;
    });
    const order = after.length > 0 && `It comes after ${after.join(", ")}.`;
    return `<item name=${JSON.stringify(name)}>\n${paragraphs(cut(text), order, cut(paragraphs(history, ...files)))}\n</item>`;
  });
  const task = paragraphs(
    prompts.triage({ items: list.join("\n\n") }),
    "Answer through respond, with an entry for each item.",
  );
  const options = { as: "planner", label: "triage", thinking: "low", schema: SCHEMA, endProcesses: true } as const;
  return (await agent(task, { ...options, ...images({ about: { attachments: shown } }) })).items;
}

function waitsFor(queue: Queue, item: Item, other: Item): boolean {
  const reached = new Set([item]);
  for (const { after, behind = [] } of reached) for (const one of named(queue, [...after, ...behind])) reached.add(one);
  return reached.has(other);
}

/** `--continue` may start it, and its agents should then know what is open. */
function putOff(item: Item, reason: string): void {
  amend(item, { history: paragraphs(item.history, `Its author was told this, and gave no answer: ${item.reason}`) });
  update(item, { status: "skipped", reason: `you left it for later: ${reason}` });
}

async function decide(item: Item, { question = "", proposal = "" }: Verdict): Promise<void> {
  const ways = `${proposal.trim() ? `Say yes for this: ${oneLine(proposal)}\nOr give your own answer` : "Give your answer"}, or say skip.`;
  const given = (await input(`${item.name}: ${oneLine(question)}\n${ways}`)).trim();
  const answer = (YES.test(given) && proposal.trim()) || given;
  if (SKIP.test(given) || !answer) return putOff(item, oneLine(question));
  amend(item, { text: paragraphs(item.text.trimEnd(), "## Decided by the user", `${oneLine(question)}\n${answer}`) });
  update(item, { status: "waiting", reason: undefined });
}

async function offerSplit(queue: Queue, item: Item, { parts = [] }: Verdict): Promise<void> {
  const choices = { yes: "Ship the parts, one after another", no: "Ship it as one item", skip: "Leave it out" };
  const schema = { oneOf: Object.entries(choices).map(([value, title]) => ({ const: value, title })) };
  const answer = await input(`${item.name}: ${item.reason}. Split it?`, { schema });
  if (answer === "skip") return putOff(item, item.reason as string);
  if (answer === "yes") await split(queue, item, parts);
  update(item, { status: "waiting", reason: undefined });
}
