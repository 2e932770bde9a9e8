const FILES_NAMED = 20;

/** @param {string} text */
export function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}

/**
 * Joins the parts that have any text.
 * @param {unknown[]} parts
 */
export function paragraphs(...parts) {
  return parts.filter(Boolean).join("\n\n");
}

/** @param {string[]} paths */
export function listed(paths) {
  const more = paths.length > FILES_NAMED ? `, and ${paths.length - FILES_NAMED} more` : "";
  return paths.slice(0, FILES_NAMED).join(", ") + more;
}

/**
 * The last lines of an output, indented, for a terminal. Node's own stack frames would push out what failed.
 * @param {string} output
 */
export function tail(output) {
  return output
    .trimEnd()
    .slice(-2000)
    .split("\n")
    .filter((line) => !/^\s+at (.* \()?node:/.test(line))
    .slice(-10)
    .join("\n")
    .replace(/^(?=.)/gm, "  ");
}

/** @param {string} output */
export function outputEnded(output) {
  return output.trim() ? `Its output ended:\n\n${output}` : "It printed nothing.";
}
