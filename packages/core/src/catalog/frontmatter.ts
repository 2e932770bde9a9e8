const FRONTMATTER = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

export function splitFrontmatter(text: string): { frontmatter?: string; body: string } {
  const match = FRONTMATTER.exec(text);
  return { frontmatter: match?.[1], body: text.slice(match?.[0].length ?? 0).trim() };
}

/** A Pi prompt template without its frontmatter and its last line `$@`. */
export function instructionsOf(template: string): string {
  const { body } = splitFrontmatter(template.replace(/\r\n?/g, "\n"));
  return body.replace(/(^|\n)[ \t]*\$@$/, "").trim();
}
