// Chooses the faults to try in a change.
import type { ChangedLines } from "@workflows/git";
import { oneLine } from "../base/text.ts";
import { faultsIn, grammarOf } from "./operators.ts";

export interface Mutant {
  path: string;
  line: number;
  /** For people. */
  change: string;
  /** The file's whole text with the fault. */
  make(): string;
}

/** No suite is expected to test these. */
const NO_PRODUCT =
  /(^|\/)(docs?|examples?|samples?|bench(es|marks?)?|fuzz\w*|scripts|vendor|third_party|\.\w+)\/|(^|\/)(\.[^/]*|[^/]*\.config\.\w+|setup\.py|noxfile\.py|build\.rs)$/;
const GENERATED = /@generated|\bDO NOT EDIT\b|\bauto-?generated\b/i;

/** They take turns by function, so that a short list still reaches each one. */
export async function mutantsOf(
  files: ChangedLines[],
  read: (path: string) => Promise<string | null>,
): Promise<Mutant[]> {
  const groups: Mutant[][] = [];
  for (const { path, added } of files) {
    const grammar = grammarOf(path);
    const source = grammar && added.length > 0 && !NO_PRODUCT.test(path) && (await read(path));
    // A file that is not UTF-8 would not come back as it was.
    if (!grammar || !source || GENERATED.test(source.slice(0, 500)) || source.includes("\uFFFD")) continue;
    const faults = await faultsIn(source, grammar, new Set(added.map(({ line }) => line)));
    for (const group of Map.groupBy(faults, ({ owner }) => owner).values()) {
      const mutants = group.map(({ line, start, end, text }) => ({
        ...{ path, line, change: `${oneLine(source.slice(start, end), 60)} becomes ${oneLine(text, 66)}` },
        make: () => source.slice(0, start) + text + source.slice(end),
      }));
      groups.push(mutants);
    }
  }
  const numbered = groups.flatMap((group) => group.map((mutant, turn) => ({ mutant, turn })));
  return numbered.sort((a, b) => a.turn - b.turn).map(({ mutant }) => mutant);
}
