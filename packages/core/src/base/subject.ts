// Finds the title of a work item, wherever its author or their tool put it.

/** A title comes early, and the text may have megabytes. */
const LINES = 500;
const FENCE = /^(?:---|\+\+\+|\.\.\.)\s*$/;
const FIELD = /^["']?([\w-]+)["']?\s*(?:=|:(?=\s|$))\s*(.*)/;
/** A rule, a heading's underline, a code fence, a row of badges, or tags with no text. */
const DECORATION =
  /^(?:[-=*_+#\s]*|(?:```|~~~)[\w-]*|(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?\s*)+|(?:<\/?(?:p|div|img|br|hr|details|center|a)\b[^>]*>\s*)+)$/;
const LABEL =
  /^(description|summary|overview|context|background|(the )?problem( statement| description)?|(bug|issue|feature|task) (description|report|request|summary)|describe (the|your) .*|what happened\??|(current|actual|expected) behaviou?r|steps to reproduce|is your feature request related.*|is there an existing issue.*|pre-?(requisites|flight checklist)|checklist|version|contact details)$/i;
const NO_ANSWER = /^(_No response_|[-*] \[[ xX]\] .*)$/;
const BESIDE_THE_POINT =
  /version|contact|e-?mail|environment|operating system|browser|platform|checklist|existing issue/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are terminal escapes
const ESCAPE = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b\n]*(?:\u0007|\u001b\\))/g;

/** The title as a person would read it, on one line. For most texts that is the first line, without its leading `#`. */
export function subjectOf(text: string): string {
  const clean = text.replace(ESCAPE, "").trim();
  const lines = clean.split(/\r\n?|[\n\u2028\u2029]/, LINES);
  const { fields, body } = splitHeader(lines);
  const title = jsonTitle(clean) || fieldTitle(fields) || firstLine(body) || firstLine(lines) || lines[0];
  return (title ?? "").replace(/\p{Cc}+/gu, " ").trim();
}

/** As `gh issue view --json` prints it. */
function jsonTitle(text: string): string | undefined {
  try {
    const { title } = text.startsWith("{") ? JSON.parse(text) : { title: undefined };
    return typeof title === "string" ? title.trim() : undefined;
  } catch {
    return undefined;
  }
}

/** Takes off front matter, the fields that `gh issue view` prints into a pipe, or the headers of a mail. */
function splitHeader(lines: string[]): { fields: string[]; body: string[] } {
  const [first = "", second = ""] = lines;
  const until = (from: number, isEnd: (line: string) => boolean): ReturnType<typeof splitHeader> | undefined => {
    const end = lines.findIndex((line, index) => index >= from && isEnd(line));
    return end < 0 ? undefined : { fields: lines.slice(from, end), body: lines.slice(end + 1) };
  };
  const matter = FENCE.test(first) ? until(1, (line) => FENCE.test(line)) : undefined;
  if (matter?.fields.some((line) => FIELD.test(line))) return matter;
  // "fix: greet" is a subject, so a field needs the tab of `gh` or a name that mails have.
  const isMail = /^(?:From|To|Date|Subject):? /.test(first) && /^(?:From|To|Cc|Date|Subject): /.test(second);
  if (!/^(?:title|author):\t/.test(first) && !isMail) return { fields: [], body: lines };
  return until(0, (line) => /^(?:--)?\s*$/.test(line)) ?? { fields: lines, body: [] };
}

function fieldTitle(fields: string[]): string | undefined {
  const at = fields.findIndex((line) => /^(?:title|subject)$/i.test(FIELD.exec(line)?.[1] ?? ""));
  const line = fields[at];
  if (line === undefined) return undefined;
  const next = fields.findIndex((other, index) => index > at && /^\S/.test(other));
  const parts = [FIELD.exec(line)?.[2] ?? "", ...fields.slice(at + 1, next < 0 ? undefined : next)];
  const value = parts
    .map((part) => part.trim())
    .join(" ")
    .trim();
  if (line.startsWith("title:\t")) return value;
  const [, double, single] = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')(?:\s+#.*)?$/.exec(value) ?? [];
  return (
    double?.replace(/\\(["\\])/g, "$1") ??
    single?.replaceAll("''", "'") ??
    value.replace(/^[>|][+-]?(?: |$)/, "")
  ).trim();
}

function firstLine(lines: string[]): string | undefined {
  // Issue templates open with advice in a comment.
  const shown = lines
    .join("\n")
    .replace(/^\s*(?:<!--[\s\S]*?-->\s*)+/, "")
    .split("\n")
    .map((line) => line.trim());
  const at = shown.findIndex((line) => line.length > 2000 || !DECORATION.test(line));
  const line = shown[at];
  if (line === undefined) return undefined;
  const answer = isLabel(line, shown) && firstAnswer(shown.slice(at));
  if (answer) return answer;
  // On a terminal, `gh issue view` puts the issue's number after the title, and its state below.
  if (/^(?:Open|Closed|Merged|Draft) • /.test(shown[at + 1] ?? "")) return line.replace(/ \S*#\d+$/, "");
  return line.length > 2000 ? line.replace(/^[\s#]+/, "") : withoutMarkup(line);
}

/** The name of a form's field. A question is one only beside others, since it may as well be the title. */
function isLabel(line: string, lines: string[]): boolean {
  const [, level, name = ""] = /^(#{1,6} |\*\*)\s*(.{1,120}?)[\s:*#]*$/.exec(line) ?? [];
  if (!level) return false;
  const isOneOfSeveral = lines.filter((one) => one.startsWith(level)).length > 1;
  return LABEL.test(name.replace(/^\P{L}+/u, "")) || (level !== "# " && name.endsWith("?") && isOneOfSeveral);
}

/** The first sentence that somebody has written into a form, by preference under a question about the matter. */
function firstAnswer(lines: string[]): string | undefined {
  const answers: { label: string; text: string }[] = [];
  let label = "";
  for (const line of lines
    .join("\n")
    .replace(/<!--[\s\S]*?-->|^```[\s\S]*?^```/gm, "")
    .split("\n")) {
    if (/^(#{1,6} |\*\*[^*]+\*\*:?$)/.test(line)) label = line;
    else if (line.length > 2000 || !(DECORATION.test(line) || NO_ANSWER.test(line)))
      answers.push({ label, text: line });
  }
  const { text } = answers.find((one) => !BESIDE_THE_POINT.test(one.label)) ?? answers[0] ?? {};
  const line = text && withoutMarkup(text.slice(0, 2000).replace(/^[-*>] +/, ""));
  return line && (/^.{15,}?(?=[.!] |[.!]$|。)/u.exec(line)?.[0] ?? line);
}

function withoutMarkup(line: string): string {
  return line
    .replace(/(?<=\S) *<!--.*-->$/, "")
    .replace(/^#+ (.*?) +#+$/, "$1")
    .replace(/^[\s#]+/, "")
    .replace(/^<h[1-6][^>]*>(.*)<\/h[1-6]>$/i, "$1")
    .replace(/^[-*] \[[ x]\] +/i, "")
    .replace(/^(?:\*\*)?(?:Title|Subject)(?::\*\*|\*\*:|:) +(?=\S)/, "")
    .replace(/^\*\*([^*]+)\*\*$/, "$1")
    .replace(/^\[([^\]]+)\]\(\S+\)$/, "$1");
}
