// What a person needs to decide on a change, in two minutes. Every view leads with this.
import { openCheckout, type Version } from "@workflows/git";
import { type RunsOptions, runsDirOf } from "../base/paths.ts";
import { markedLines, proofOf, shortFacts } from "../base/proof-text.ts";
import type { Doubt, Result } from "../base/result.ts";
import { oneLine } from "../base/text.ts";
import { type Change, Changes } from "./change.ts";
import { addFates } from "./fates.ts";
import { Commits } from "./parts.ts";
import { type Standing, standingOf } from "./standing.ts";

export interface Brief {
  standing: Standing;
  subject: string;
  /** How the run that its standing is about has ended, such as `blocked`. */
  status?: string;
  /** Of an item. */
  name?: string;
  /** The commits that would land now, and their size. */
  span?: Version;
  size?: { files: number; added: number; removed: number };
  proof: string[];
  /** The lines to read first, besides those of the findings. */
  lines: { path: string; line: number; why: string }[];
  reviewerRan?: string[];
  cost: number | null;
  /** Of a backlog: those of its items that have started. */
  items: Brief[];
}

export async function readBrief(id: string, options: RunsOptions = {}): Promise<Brief> {
  const runsDir = runsDirOf(options);
  const [changes, commits] = [new Changes(runsDir), new Commits(runsDir, {})];
  const first = changes.changeOf(id);
  await addFates(changes.all);

  async function briefOf(change: Change): Promise<Brief> {
    const { runs, current, members } = change;
    const items: Brief[] = [];
    for (const member of members) items.push(await briefOf(member));
    const { evidence, reviewerRan } = current.result;
    const costs = runs.map(({ run }) => run.cost);
    const standing = standingOf(change);
    const status = runs.find(({ run }) => run.runId === standing.run)?.run.status ?? undefined;
    return {
      ...{ standing, status, subject: runs[0].run.title, name: runs[0].item?.name },
      // A repository that is gone leaves the rest to be told.
      ...(await measure(change, commits).catch(() => undefined)),
      ...{ proof: members.length > 0 ? [] : proofIn(current.result), lines: markedLines(evidence), reviewerRan, items },
      cost: costs.reduce((sum, one) => (sum === null || one === null ? null : sum + one), 0),
    };
  }
  return briefOf(first);
}

async function measure(change: Change, commits: Commits): Promise<Pick<Brief, "span" | "size"> | undefined> {
  const work = await commits.workOf(change);
  if (!work?.head || work.head === work.base) return undefined;
  const files = await openCheckout({ path: work.repository }).changedLines({ from: work.base, to: work.head });
  const sum = (side: "added" | "removed"): number => files.reduce((total, file) => total + file[side].length, 0);
  const size = { files: files.length, added: sum("added"), removed: sum("removed") };
  return { span: { from: work.base, head: work.head }, size };
}

function proofIn({ status, check, checked, evidence, score }: Result): string[] {
  if (status !== "shipped") return [];
  const facts = shortFacts({ ...evidence, fresh: undefined });
  const ran = check
    ? `${check.length > 60 ? "the check" : oneLine(check, 60)} ${checked ? "passed in a fresh checkout" : "gave no Checked"}`
    : "no check ran";
  return [
    [ran, ...facts, ...(score === undefined ? [] : [`judge ${score.toFixed(2)}`])].join(", "),
    ...Object.entries(proofOf(evidence)).flatMap(([topic, text]) => (text ? `${topic}: ${text}` : [])),
  ];
}

/** The doubts under the names by which every view groups them. */
export function doubtsByTopic(doubts: Doubt[]): Record<"findings" | "assumed" | "doubted" | "warnings", string[]> {
  const of = (...kinds: Doubt["kind"][]): string[] =>
    doubts.flatMap(({ kind, text }) =>
      kinds.includes(kind) ? text.replace(/(^|: )(it assumes|the reviewer doubts): /, "$1") : [],
    );
  const warnings = of("score", "unchecked", "unjudged", "warning", "revision", "edited", "after");
  return { findings: of("finding"), assumed: of("assumption"), doubted: of("suspicion"), warnings };
}
