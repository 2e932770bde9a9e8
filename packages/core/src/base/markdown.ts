// Puts text that users and models wrote into a pull request, so that it mentions nobody, closes nothing, and cannot
// hide or imitate what follows it.
import { withoutEscapes } from "@workflows/git";

/** It splits a word for GitHub, and not for the reader. */
const BREAK = "\u200b";
const MENTION = /(?<![A-Za-z\d])@(?=[A-Za-z\d])/g;
const CLOSING =
  /(?<![a-z\d])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[\s:*_~`[(<]{0,20}(?:(?:[\w.-]{1,100}\/[\w.-]{1,100})?#\d|GH-\d|https?:\/\/))/gi;
/** Merge bots, such as Prow, obey a line like `/approve` from a writer, also in code. */
const BOT_COMMAND = /^([ \t]*)\/(?=[a-z][\w-]*(?:\s|$))/gim;
const CODE_BLOCK = /^```[\w+-]*\n([\s\S]*?)\n```$/m;
const CODE_SPAN = /((?<!`)`[^`\n]+`(?!`))/;

/** Also in code, since a squash merge can make the description a commit message, where Markdown counts for nothing. */
function closingNothing(text: string): string {
  return withoutEscapes(text).replace(CLOSING, (word) => word[0] + BREAK + word.slice(1));
}

/** Paragraphs, lists, emphasis and code keep their meaning. Links, images, tables and HTML show as they were typed. */
export function prose(text: string): string {
  const blocks = closingNothing(text).trim().replace(BOT_COMMAND, `$1/${BREAK}`).split(CODE_BLOCK);
  return blocks
    .map((block, index) => (index % 2 ? fenced(block) : inline(block).trim()))
    .filter(Boolean)
    .join("\n\n");
}

export function line(text: string): string {
  return inline(closingNothing(text).replace(/\s+/g, " ").trim());
}

export function codeBlock(text: string): string {
  return fenced(closingNothing(text));
}

/** A title has no Markdown but code. It often becomes a commit's subject, so it gets no invisible characters. */
export function harmlessTitle(text: string): string {
  return text
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 ? part : part.replace(/(?<![A-Za-z\d])@[A-Za-z\d][\w/-]*/g, "`$&`")))
    .join("")
    .replace(CLOSING, "$& issue");
}

function inline(text: string): string {
  const plain = (part: string): string =>
    part
      .replace(/[\\`[|]|~(?=~~)/g, "\\$&")
      .replace(/&(?=#?\w+;)/g, "&amp;")
      .replaceAll("<", "&lt;")
      .replace(MENTION, `@${BREAK}`);
  return text
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 ? part : plain(part)))
    .join("");
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}
