import { defaultExec, type GitOptions } from "../base/exec.ts";
import { Runner } from "../base/runner.ts";

const AT_ONCE = 200;

/** How files of a checkout stand against a commit. One in a nested repository counts as ignored. Paths start at the top. */
export async function fileStates(
  top: string,
  commit: string,
  paths: string[],
  { exec = defaultExec, signal }: GitOptions = {},
): Promise<Map<string, "committed" | "uncommitted" | "ignored">> {
  const run = new Runner(exec, signal);
  const states = new Map<string, "committed" | "uncommitted" | "ignored">(paths.map((path) => [path, "ignored"]));
  for (let from = 0; from < paths.length; from += AT_ONCE) {
    const specs = paths.slice(from, from + AT_ONCE).map((path) => `:(top,literal)${path}`);
    const seen = await run.list(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...specs]);
    if (seen.length === 0) continue;
    const ids = (await run.git(top, ["hash-object", "--", ...seen])).split("\n");
    const had = await run.resolve(
      top,
      seen.map((path) => `${commit}:${path}`),
    );
    for (const [index, path] of seen.entries())
      states.set(path, ids[index] === had[index] ? "committed" : "uncommitted");
  }
  return states;
}
