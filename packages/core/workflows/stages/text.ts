const FILES_NAMED = 20;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Joins the parts that have any text. */
export function paragraphs(...parts: unknown[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function listed(paths: string[]): string {
  const more = paths.length > FILES_NAMED ? `, and ${paths.length - FILES_NAMED} more` : "";
  return paths.slice(0, FILES_NAMED).join(", ") + more;
}

/** The last lines of an output, indented, for a terminal. Node's own stack frames would push out what failed. */
export function tail(output: string): string {
  return output
    .trimEnd()
    .slice(-2000)
    .split("\n")
    .filter((line) => !/^\s+at (.* \()?node:/.test(line))
    .slice(-10)
    .join("\n")
    .replace(/^(?=.)/gm, "  ");
}

export function outputEnded(output: string): string {
  return output.trim() ? `Its output ended:\n\n${output}` : "It printed nothing.";
}

/** As one word of a shell. */
export function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
