import type { Outcome } from "./exec.ts";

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

/** Asks Git only once what cannot change. Keep the result for a short while, since Git may drop objects. */
export function withFixedAnswers<Options extends { cwd: string; input?: string }>(
  exec: (argv: readonly string[], options: Options) => Promise<Outcome>,
): typeof exec {
  const known = new Map<string, Outcome>();
  return async (argv, options) => {
    const key =
      (options.input?.length ?? 0) < MOST.characters &&
      isFixed(argv, options.input) &&
      JSON.stringify([options.cwd, argv, options.input]);
    const outcome = (key && known.get(key)) || (await exec(argv, options));
    if (known.size > MOST.answers) known.clear();
    if (key && outcome.code === 0 && outcome.stdout.length < MOST.characters && !/^\S.* missing$/m.test(outcome.stdout))
      known.set(key, outcome);
    return outcome;
  };
}
