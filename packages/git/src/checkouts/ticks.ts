// Git takes changes to neighbouring lines for a conflict. Where they only tick off tasks of a list, they are none.

import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { type Place, quietly } from "./place.ts";

/** A box of Markdown, or a line of JSON whose status has become closed. */
function isTick(before: string, after: string): boolean {
  const closes = (line: string): boolean => /^\{.*"status": ?"closed"/.test(line);
  return (
    before.replace(/\[\s*\]/, "[x]") === after.replace(/\[X\]/, "[x]") || (closes(after) && before.startsWith("{"))
  );
}

/** `ours` with the ticks that `theirs` adds to `base`, if it changes nothing else and each task is still there. */
export function withTicks(base: string, ours: string, theirs: string): string | undefined {
  const [before, merged, after] = [base, ours, theirs].map((text) => text.split("\n")) as [
    string[],
    string[],
    string[],
  ];
  if (before.length !== after.length) return undefined;
  for (const [index, was] of before.entries()) {
    const now = after[index] as string;
    if (now === was) continue;
    const isIt = (line: string): boolean => line === was || line === now;
    // Of lines that are alike, only the place tells which is meant.
    const isAlone = before.filter(isIt).length === 1 && merged.filter(isIt).length === 1;
    const at = isAlone ? merged.findIndex(isIt) : merged.length === before.length ? index : -1;
    if (!isTick(was, now) || !isIt(merged[at] ?? "\n")) return undefined;
    merged[at] = now;
  }
  return merged.join("\n");
}

/** Settles such conflicts in the index and the files. `entries` are the unmerged ones of `ls-files`. Gives the paths that remain. */
export async function settleTicks(place: Place, entries: string[]): Promise<string[]> {
  const remaining: string[] = [];
  for (const [path, sides] of Map.groupBy(entries, (entry) => entry.slice(entry.indexOf("\t") + 1))) {
    const texts: string[] = [];
    for (const [mode, id = ""] of /\.(md|markdown|txt|jsonl)$/i.test(path)
      ? sides.map((entry) => entry.split(" "))
      : [])
      if (mode === "100644")
        texts.push((await place.run.attempt(place.path, ["cat-file", "blob", id], { config: BOOKKEEPING })).stdout);
    const [base = "", ours = "", theirs = ""] = texts;
    // A text in another encoding would not come back as it was.
    const input = texts.length === 3 && !ours.includes("\uFFFD") ? withTicks(base, ours, theirs) : undefined;
    if (input === undefined) {
      remaining.push(path);
      continue;
    }
    const id = await quietly(place, ["hash-object", "-w", "--stdin"], { input });
    await quietly(place, ["update-index", "-z", "--index-info"], { input: `100644 ${id}\t${path}\0` });
    await quietly(place, ["checkout-index", "--force", "-u", "-z", "--stdin"], { input: `${path}\0` });
  }
  return remaining;
}
