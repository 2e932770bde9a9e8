import type { Finding } from "./api.ts";
import { oneLine } from "./text.ts";
import type { Judgement, Work } from "./work.ts";

/** `said` is the line of text that the others were read from. */
type Unplaced = Partial<Pick<Finding, "file" | "line">> & Omit<Finding, "file" | "line"> & { said?: string };
const FINDING = {
  type: "object",
  properties: { file: { type: "string" }, line: { type: "integer" }, message: { type: "string", pattern: "\\S" } },
  required: ["file", "line", "message"],
};
const FINDINGS = {
  type: "object",
  properties: { findings: { type: "array", items: FINDING, minItems: 1 } },
  required: ["findings"],
};

const RULE = `List the blocking findings that still stand, through respond. \`file\` is the path from the top of the
repository, and \`line\` is a line of its new version. For something that is missing, name the place where it belongs.
\`message\` says in one or two sentences what goes wrong and how you know, for an author who has not read your review.`;

/** Asks the reviewer that has just said FIX. */
export async function askForFindings({ reviewer, head, where }: Work): Promise<Unplaced[]> {
  const answer: { findings: Finding[] } = await reviewer?.session.ask(RULE, { schema: FINDINGS, endProcesses: true });
  await git.reset(head, where);
  return answer.findings.map(({ file, line, message }) => ({ file, line, message, by: "reviewer", blocking: true }));
}
export function judgeFindings({ findings = [] }: Judgement, blocking: boolean): Unplaced[] {
  return findings.map((text) => {
    const said = text.replace(/^\W*Q?\d\W*FAIL\W\s*/, "");
    const [, file, line, message] = /^[`*]*(.+?):(\d+)(?:[-–:]\d+)?[`*]*[\s:,–—-]*(.*)$/.exec(said) ?? [];
    return { file, line: Number(line), message: message || said, said, by: "judge", blocking };
  });
}

/** Gives each finding a path from the top of the repository, and a line. One that has none goes to the first changed file. */
export async function placed({ base, head }: { base: string; head: string }, findings: Unplaced[]): Promise<Finding[]> {
  const changes = await git.changes({ from: base, to: head });
  const paths = new Set(changes.map(({ path }) => path));
  const first = (changes.find(({ status }) => status !== "deleted") ?? changes[0])?.path ?? ".";
  return findings.map(({ file = "", line = 0, message, said, by, blocking }) => {
    const bare = oneLine(file)
      .replace(`${worktree?.path}/`, "")
      .replace(/^\.\/|:\d+$/g, "");
    const forms = [worktree?.dir ? `${worktree.dir}/${bare}` : bare, bare, bare.replace(/^[ab]\//, "")];
    const path = forms.find((form) => paths.has(form));
    if (!path && said && /\s/.test(bare)) {
      // What stands before the number is the start of a sentence, which may end in a path.
      const named = [...paths].find((one) => bare.replace(/[`*(]/g, " ").endsWith(` ${one}`));
      return { file: named ?? first, line: (named && line) || 1, message: said, by, blocking };
    }
    return { file: path ?? (bare || first), line: line > 0 ? line : 1, message: oneLine(message), by, blocking };
  });
}

/** The reviewer and several of the judge's questions often name one problem. The first stands, and has the others. */
export function merged(findings: Finding[]): Finding[] {
  const words = ({ message }: Finding): Set<string> => new Set(message.toLowerCase().match(/[\p{L}\d_]{4,}/gu));
  function isSame(one: Finding, other: Finding): boolean {
    const [ours, theirs] = [words(one), words(other)];
    const shared = [...ours].filter((word) => theirs.has(word)).length / Math.min(ours.size, theirs.size);
    const apart = one.file === other.file && one.by !== "check" ? Math.abs(one.line - other.line) : Infinity;
    // The first line stands for the whole file.
    return other.by === "judge" && ((apart === 0 && one.line > 1) || (apart <= 5 && shared >= 0.3));
  }
  const kept: Finding[] = [];
  for (const finding of findings) {
    const first = kept.find((one) => isSame(one, finding));
    if (!first) kept.push({ ...finding });
    else
      Object.assign(first, {
        blocking: first.blocking || finding.blocking,
        also: [...(first.also ?? []), finding.message],
      });
  }
  return kept;
}

/** As compilers print it, so that editors and CI logs link it. */
export function findingLine({ file, line, message, blocking }: Finding): string {
  // GitHub Actions takes a line that starts with two colons for a command.
  return `${file.replace(/^:/, "./:")}:${line}: ${blocking ? "error" : "warning"}: ${message}`;
}
