import { withoutEscapes } from "../base/text.ts";

export interface Message {
  subject: string;
  body?: string;
  /** The only trailers that the commit will have, by key. A value may go on in lines that start with a space. */
  trailers?: Record<string, string>;
}

/** Git stops looking for trailers at a patch's `---` line and at a scissors line. */
const ENDS_MESSAGE = /^(---(\s|$)|\S+ -{24} >8 -{24}$)/;
/** People and programs search the whole message for these. */
const VOUCHES = /^(Checked(-Tree)?|Judge|Rounds)\s*:/i;

/** The text of a commit message in which the subject and the body can neither forge a trailer nor hide one. */
export function messageText({ subject, body = "", trailers = {} }: Message): string {
  const title = withoutEscapes(subject)
    .replace(/\s*\n\s*/g, " ")
    .trim();
  const lines = withoutEscapes(body).trim().split("\n");
  const paragraphs = [
    ENDS_MESSAGE.test(title) ? ` ${title}` : title,
    lines.map((line) => (ENDS_MESSAGE.test(line) || VOUCHES.test(line) ? ` ${line}` : line)).join("\n"),
    Object.entries(trailers)
      .map(
        ([key, value]) =>
          `${key}: ${withoutEscapes(value)
            .trim()
            .replace(/\s*\n\s*/g, "\n ")}`,
      )
      .join("\n"),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function trailer(key: string): RegExp {
  return new RegExp(`^${key}:(.*\\n(?:[ \\t].*\\n)*)`, "m");
}

export function checkIn(message: string): string | undefined {
  const value = trailer("Checked").exec(message)?.[1];
  return value && oneLine(value);
}

/** The message for a commit of `tree`. Only one that the stages wrote has a place for `check`: after their own trailers. */
export function withProof(
  message: string,
  tree: string,
  { check = "", trailers = {} }: { check?: string; trailers?: Record<string, string> },
): string {
  let text = message.replace(trailer("Checked-Tree"), "");
  for (const [key, value] of Object.entries(trailers)) text = text.replace(trailer(key), () => `${key}: ${value}\n`);
  // A hook may have found the line too long, so one that is folded stays so.
  const line =
    checkIn(text) === oneLine(check)
      ? trailer("Checked").exec(text)?.[0]
      : `Checked: ${oneLine(withoutEscapes(check))}\n`;
  const proof = check && `${line}Checked-Tree: ${tree}\n`;
  if (checkIn(text) !== undefined) return text.replace(trailer("Checked"), () => proof);
  return text.replace(/^Rounds: \d+\n(Judge: .*\n)?/m, (ours) => ours + proof);
}
