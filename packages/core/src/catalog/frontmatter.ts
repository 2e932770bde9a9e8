const FRONTMATTER = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

export function splitFrontmatter(text: string): { frontmatter?: string; body: string } {
  const match = FRONTMATTER.exec(text);
  return { frontmatter: match?.[1], body: text.slice(match?.[0].length ?? 0).trim() };
}

/** In code and in double quotes, as in `sh -c 'exec "$@"'`, a `$@` is the shell's. */
const CODE_OR_PLACEHOLDER = /^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|`[^`\n]*`|"\$@"|\$@/gm;

/** A Pi prompt template without its frontmatter and its `$@`. The first `$@` before its end is where the inputs go. */
export function instructionsOf(template: string): { text: string; inputsAt?: number } {
  const { body } = splitFrontmatter(template.replace(/\r\n?/g, "\n"));
  let inputsAt: number | undefined;
  const instructions = body.replace(/(^|\n)[ \t]*\$@$/, "").trim();
  const text = instructions.replace(CODE_OR_PLACEHOLDER, (found, _fence, at: number) => {
    if (found !== "$@") return found;
    inputsAt ??= at;
    return "";
  });
  return inputsAt === undefined ? { text } : { text, inputsAt };
}
