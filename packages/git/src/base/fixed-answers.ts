import type { Outcome } from "./exec.ts";
import { FULL_ID } from "./head.ts";

const BY_ID = /^[0-9a-f]{40,64}(\^\{\w+\}|\^\d)*(:.*)?$/;
const MOST = { answers: 2000, characters: 16_000 };

/** Only object ids go into it. A patch does not count, since attributes in the checkout shape it. */
function isFixed([program, command, ...words]: readonly string[], input = ""): boolean {
  const revisions = (words.includes("--") ? words.slice(0, words.indexOf("--")) : words).filter(
    (word) => !word.startsWith("-"),
  );
  if (program !== "git") return false;
  if (command === "cat-file")
    return revisions.length === 0 && input.split("\n").every((line) => !line || BY_ID.test(line));
  return (
    command === "diff-tree" &&
    words.includes("-z") &&
    !words.includes("-p") &&
    !input &&
    revisions.every((one) => BY_ID.test(one))
  );
}

const RESOLVES = "git cat-file --batch-check=%(objectname)";

/** What follows from a revision having this id. */
function implied(revision: string, id: string): [revision: string, id: string][] {
  const kind = /\^\{(commit|tree)\}$/.exec(revision)?.[1];
  const same = [revision, revision.replace("^{commit}^{tree}", "^{tree}"), id, ...(kind ? [`${id}^{${kind}}`] : [])];
  return same.filter((one) => BY_ID.test(one)).map((one) => [one, id]);
}

/** Asks Git only once what cannot change. Keep the result for a short while, since Git may drop objects. */
export function withFixedAnswers<Options extends { cwd: string; input?: string }>(
  exec: (argv: readonly string[], options: Options) => Promise<Outcome>,
): typeof exec {
  const known = new Map<string, Outcome>();
  const ids = new Map<string, string>();

  /** Revisions are asked for in changing company, so each is kept by itself. */
  async function resolve(argv: readonly string[], options: Options, lines: string[]): Promise<Outcome> {
    const answers = lines.map((line) => (line ? ids.get(`${options.cwd}\0${line}`) : " missing"));
    if (answers.every(Boolean)) return { code: 0, stdout: `${answers.join("\n")}\n`, stderr: "" };
    // Whoever asks for a commit soon asks for its tree.
    const commits = lines.flatMap((line) => /^[0-9a-f]{40,64}(?=$|\^)/.exec(line)?.[0] ?? []);
    const asked = [...lines, ...new Set(commits.flatMap((id) => [`${id}^{commit}`, `${id}^{commit}^{tree}`]))];
    const outcome = await exec(argv, { ...options, input: `${asked.join("\n")}\n` });
    if (outcome.code !== 0) return outcome;
    const given = outcome.stdout.split("\n");
    if (ids.size > MOST.answers) ids.clear();
    for (const [index, line] of asked.entries())
      for (const [one, id] of FULL_ID.test(given[index] ?? "") ? implied(line, given[index] as string) : [])
        ids.set(`${options.cwd}\0${one}`, id);
    return { ...outcome, stdout: `${given.slice(0, lines.length).join("\n")}\n` };
  }

  return async (argv, options) => {
    const { cwd, input } = options;
    const isShort = (input?.length ?? 0) < MOST.characters;
    if (isShort && input && argv.join(" ") === RESOLVES) return resolve(argv, options, input.split("\n").slice(0, -1));
    const key = isShort && isFixed(argv, input) && JSON.stringify([cwd, argv, input]);
    const outcome = (key && known.get(key)) || (await exec(argv, options));
    if (known.size > MOST.answers) known.clear();
    if (key && outcome.code === 0 && outcome.stdout.length < MOST.characters && !/^\S.* missing$/m.test(outcome.stdout))
      known.set(key, outcome);
    return outcome;
  };
}
