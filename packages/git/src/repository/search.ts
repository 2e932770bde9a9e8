export interface Search {
  /** Without it, the command lists the files. */
  lines?: { pattern: string; literal?: boolean; ignoreCase?: boolean; context: number };
  glob?: string;
  /** The only file to search, even if it is ignored. */
  file?: string;
}

const SETTINGS = ["core.quotePath=false", "grep.column=false", "grep.fullName=false", "grep.lineNumber=false"];

/** The command that prints the matching lines below its working folder, in or outside a repository. It exits with 1 for none. */
export function searchCommand({ lines, glob, file }: Search): string[] {
  // Every file lacks a match for `a^`, so -L lists every file.
  const flags = lines
    ? [
        "-nI",
        lines.literal ? "-F" : "-P",
        `-C${Math.trunc(lines.context)}`,
        ...(lines.ignoreCase ? ["-i"] : []),
        "-e",
        lines.pattern,
      ]
    : ["-L", "-E", "-e", "a^"];
  const where = file === undefined ? ["--exclude-standard", "--", ...pathspecs(glob)] : ["--", `:(literal)${file}`];
  return [
    "git",
    ...SETTINGS.flatMap((setting) => ["-c", setting]),
    "grep",
    "--no-color",
    "--no-index",
    ...flags,
    ...where,
  ];
}

/** Git's globs lack the `{a,b}` and the leading `!` that models are used to. */
function pathspecs(glob: string | undefined): string[] {
  if (!glob) return [];
  const [choice, options] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (choice && options !== undefined) {
    return options.split(",").flatMap((option) => pathspecs(glob.replace(choice, () => option)));
  }
  return [`:(glob${glob.startsWith("!") ? ",exclude" : ""})**/${glob.replace(/^!?(\.\/)?/, "")}`];
}
