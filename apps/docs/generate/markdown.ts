/** Only a cell in the middle of a row may be empty, since the rows have no outer bars. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ");
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

export function code(text: string): string {
  return `\`${text}\``;
}

// Code that is marked already, a quoted value, a flag, a placeholder, a variable, or a file.
const TYPED =
  /`([^`]+)`|"([^"]+)"|(--[a-z][a-z-]*|<\S+>(?:\.md)?|\{\w+\}|\b[A-Z]+_[A-Z_]+|\b[A-Z]+\.md|(?<!\S)\.[a-z]+\/?)/g;

/** Sets what one types as code, in text that was written for a terminal. */
function inline(text: string): string {
  return text.replace(TYPED, (_, marked, quoted, word) => code(marked ?? quoted ?? word));
}

export function sentence(text: string): string {
  return inline(text).replace(/\.?$/, ".");
}

/** Replaces what stands between `<!-- generated:name -->` and `<!-- /generated -->`, for each name. */
export function fill(page: string, parts: Readonly<Record<string, string>>): string {
  return Object.entries(parts).reduce((text, [name, part]) => {
    const marked = new RegExp(`(<!-- generated:${name} -->)[^]*?(<!-- /generated -->)`);
    if (!marked.test(text)) throw new Error(`the page lacks its markers; put back <!-- generated:${name} -->`);
    return text.replace(marked, (_, start, end) => `${start}\n\n${part}\n\n${end}`);
  }, page);
}
