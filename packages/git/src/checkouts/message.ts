import { stripVTControlCharacters } from "node:util";

export interface Message {
  subject: string;
  body?: string;
  /** The only trailers that the commit will have, by key. A value may go on in lines that start with a space. */
  trailers?: Record<string, string>;
}

/** Git stops looking for trailers at a patch's `---` line and at a scissors line. */
const ENDS_MESSAGE = /^(---(\s|$)|\S+ -{24} >8 -{24}$)/;
/** People and programs search the whole message for these. */
const VOUCHES = /^(Checked|Judge|Rounds)\s*:/i;

/** The text of a commit message in which the subject and the body can neither forge a trailer nor hide one. */
export function messageText({ subject, body = "", trailers = {} }: Message): string {
  const title = plain(subject)
    .replace(/\s*\n\s*/g, " ")
    .trim();
  const lines = plain(body).trim().split("\n");
  const paragraphs = [
    ENDS_MESSAGE.test(title) ? ` ${title}` : title,
    lines.map((line) => (ENDS_MESSAGE.test(line) || VOUCHES.test(line) ? ` ${line}` : line)).join("\n"),
    Object.entries(trailers)
      .map(
        ([key, value]) =>
          `${key}: ${plain(value)
            .trim()
            .replace(/\s*\n\s*/g, "\n ")}`,
      )
      .join("\n"),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function plain(text: string): string {
  return stripVTControlCharacters(text.toWellFormed())
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "");
}
