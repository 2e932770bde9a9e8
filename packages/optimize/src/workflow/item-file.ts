export const KEYS = ["repo", "start", "dir", "tests-from", "tests", "check"] as const;
type Key = (typeof KEYS)[number];

export interface ItemFile extends Partial<Record<Key, string>> {
  body: string;
  /** The keys that mean nothing here. */
  ignored: string[];
  problems: string[];
}

const FRONTMATTER = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/;
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'|“([^”]*)”|‘([^’]*)’)(?:\s+#.*)?$/;

export function splitFrontmatter(text: string): { frontmatter?: string; body: string } {
  const clean = text.replace(/\r\n?/g, "\n");
  const match = FRONTMATTER.exec(clean);
  return { frontmatter: match?.[1], body: clean.slice(match?.[0].length ?? 0).trim() };
}

/**
 * Every value is text. A YAML parser would misread ordinary commands: `! grep x y` has a tag, `[ -f x ]` is a list, and
 * `grep 'a: b' y` is an error.
 */
export function parseItem(text: string): ItemFile {
  const { frontmatter, body } = splitFrontmatter(text);
  const item: ItemFile = { body, ignored: [], problems: [] };
  const refuse = (problem: string): ItemFile => ({ ...item, problems: [problem] });
  if (text.includes("\0")) return refuse("it has NUL bytes; save it as UTF-8 text");
  if (frontmatter === undefined)
    return refuse("it has no frontmatter; start it with repo: and start: between two --- lines");

  for (const { line, indented } of entriesOf(frontmatter)) {
    const [, name, rest = ""] = /^["']?([^:"']+)["']?\s*:(.*)$/.exec(line) ?? [];
    const given = name?.trim().toLowerCase();
    const key = KEYS.find((one) => one.replace("-", "") === given?.replace(/[-_ ]/, ""));
    if (given === undefined) item.problems.push(`the frontmatter line "${line}" is not <key>: <value>`);
    else if (key === undefined) item.ignored.push(given);
    else if (key === "tests" && item.tests === undefined) item.tests = readList(rest.trim(), indented).join("\n");
    else if (item[key] !== undefined) item.problems.push(`it gives ${key} twice; keep one`);
    else item[key] = readValue(rest.trim(), indented, key === "check");
  }
  for (const key of ["repo", "start"] as const) {
    if (!item[key]) item.problems.push(`it has no ${key}; add ${key}: to its frontmatter`);
  }
  if (item.check === "") item.problems.push("its check is empty; give a command, or remove the line");
  if (item["tests-from"] && item.check === undefined)
    item.problems.push("it has tests-from and no check; add the command that runs those tests as check:");
  if (!body) item.problems.push("its work item is empty; write it below the frontmatter");
  return item;
}

/** Each line that starts a key, with the lines that continue it. */
function entriesOf(frontmatter: string): { line: string; indented: string[] }[] {
  const entries: { line: string; indented: string[] }[] = [];
  let margin = 0;
  for (const line of frontmatter.split("\n")) {
    const depth = line.search(/\S/);
    const last = entries.at(-1);
    if (last && (depth === -1 || depth > margin || line.startsWith("- ", depth))) last.indented.push(line);
    else if (depth !== -1 && line[depth] !== "#") {
      margin = depth;
      entries.push({ line: line.trim(), indented: [] });
    }
  }
  return entries;
}

/** One on each line, or with commas between brackets. */
function readList(first: string, indented: string[]): string[] {
  const inline = /^\[(.*)\]$/.exec(first)?.[1]?.split(/,(?![^{]*\})/);
  const lines = inline ?? [first.replace(/^[|>][+-]?$/, ""), ...indented];
  return lines.map((line) => readValue(line.trim().replace(/^- +/, ""), [], false)).filter(Boolean);
}

/** The text that `parseItem` reads back. */
export function formatItem(values: Partial<Record<Key, string>>, body: string): string {
  const lines = KEYS.flatMap((key) => {
    const value = values[key];
    if (!value) return [];
    if (key === "check" || key === "tests") return [`${key}: |`, ...value.split("\n").map((line) => `  ${line}`)];
    return `${key}: ${/^[\w./-]+$/.test(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`}`;
  });
  return ["---", ...lines, "---", body, ""].join("\n");
}

function readValue(first: string, indented: string[], isCommand: boolean): string {
  if (/^\|[+-]?(?:\s+#.*)?$/.test(first)) {
    const margin = indented.find((line) => line.trim())?.search(/\S/);
    return indented
      .map((line) => line.slice(Math.min(margin ?? 0, line.search(/\S|$/))))
      .join("\n")
      .trim();
  }
  const lines = [first.replace(/^>[+-]?(?:\s+#.*)?$/, ""), ...indented].map((line) => line.trim());
  const value = lines.filter((line) => line && !line.startsWith("#")).join(" ");
  const [quoted, double, single, ...curly] = QUOTED.exec(value) ?? [];
  // The shell knows best where a command's comment starts.
  if (!quoted) return isCommand ? value : value.replace(/\s#.*/, "").trim();
  return double?.replace(/\\(["\\])/g, "$1") ?? single?.replaceAll("''", "'") ?? curly.join("");
}
