// The file in which a project tells its agents how to work.
import type { Rule } from "./api.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md"];
const HEADING = "## Learned from reviews";

/** One name is often a link to the other. */
const FIND = `for name in ${NAMES.join(" ")}; do
  if [ -L "$name" ]; then name=$(readlink "$name"); fi
  if [ -f "$name" ] && [ ! -L "$name" ]; then printf '%s\\n' "$name"; fi
done`;

/** `file` is the one to add to, from the working folder. `text` is all that the agents are told. */
export async function readInstructions(): Promise<{ file: string; text: string }> {
  const files = [...new Set((await sh(FIND, { label: "find the instructions" })).split("\n").filter(Boolean))];
  const texts: string[] = [];
  const tracked: string[] = [];
  for (const file of files) {
    texts.push(await sh(["cat", "--", file]));
    const path = [worktree?.dir, file.replace(/^\.\//, "")].filter(Boolean).join("/");
    if ((await git.read(path)) !== null) tracked.push(file);
  }
  if (files.length > 0 && tracked.length === 0)
    throw new Error(`${files[0]} is not committed here, so no change can edit it; commit it, and run learn again`);
  return { file: tracked[0] ?? (NAMES[0] as string), text: texts.join("\n\n") };
}

/** The lines that the file has keep their bytes. */
export async function addRules(file: string, rules: Rule[]): Promise<void> {
  const copy = `${runDir}/instructions-before.md`;
  const keep = 'if [ -e "$1" ]; then cat < "$1"; fi | tee "$2"';
  const { stdout: text } = await exec(["sh", "-c", keep, "sh", file, copy], { label: `read ${file}`, confine: false });
  const lines = text.split(/(?<=\n)/).filter(Boolean);
  const start = lines.findIndex((line) => line.trim() === HEADING);
  const next = lines.findIndex((line, index) => index > start && /^#+ /.test(line));
  const section = start >= 0 && next >= 0 ? lines.slice(0, next) : lines;
  const at = section.findLastIndex((line) => line.trim()) + 1;

  const lead = at > 0 && !lines[at - 1]?.endsWith("\n") ? [""] : [];
  const heading = start >= 0 ? [] : [...(at > 0 ? [""] : []), HEADING, ""];
  const input = [...lead, ...heading, ...rules.map(({ rule }) => `- ${rule}`), ""].join(
    text.includes("\r\n") ? "\r\n" : "\n",
  );
  const write = '{ [ "$3" = 0 ] || head -n "$3" "$2"; cat; tail -n "+$(($3 + 1))" "$2"; } > "$1"';
  await sh(["sh", "-c", write, "sh", file, copy, String(at)], { input, label: `write ${file}` });
}
