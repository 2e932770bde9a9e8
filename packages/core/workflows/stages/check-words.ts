// Reads a command line well enough to tell which files it runs. A file that it only reads, as `grep` does, is no test.

const SHELL = /^(?:(?:ba|da|z|k)?sh|source|\.)$/;
const INTERPRETER = /^(?:node|tsx|ts-node|deno|python[\d.]*|ruby|perl|php|lua|Rscript|pwsh|bats)$/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const TASK_RUNNER = /^(?:turbo|nx|lerna)$/;
/** With one of these words, a package manager runs the scripts of other packages. */
const WORKSPACES = /^(?:-r|-F|-w|-ws|--recursive|--filter|(?:--)?workspaces?|turbo|nx|lerna)(?:=|$)/;
/** Words that stand before the program. */
const PREFIX =
  /^(?:\w+=.*|-.*|\d+[smh]?|env|exec|time|timeout|nice|npx|cross-env|uv|poetry|pdm|pipenv|bundle|run|if|then|else|do|!|\{)$/;
const FOLDER_OPTION = /^(?:-C|--prefix|--dir|--cwd|--directory)$/;
const RECIPES: Record<string, string[]> = {
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile", "Justfile"],
  task: ["Taskfile.yml"],
  rake: ["Rakefile"],
};

/**
 * The files that a command runs, from the root of the repository. With `script`, the file is a package.json. With
 * `anyPackage`, that script may be one of any package in the repository.
 */
export function namesIn(
  command: string,
  folder: string,
): { path: string; cwd: string; script?: string; isShell?: boolean; anyPackage?: boolean }[] {
  let here = folder;
  return simpleCommands(command).flatMap((all) => {
    const first = all.findIndex((word) => !PREFIX.test(word));
    const [program = "", ...words] = first < 0 ? [] : all.slice(first);
    const name = program.slice(program.lastIndexOf("/") + 1);
    const moved = words.findIndex((word) => FOLDER_OPTION.test(word));
    const cwd = moved < 0 ? here : joinPath(here, words.splice(moved, 2)[1] ?? "");
    const isValue = (index: number) => SHELL.test(name) && /^-\w*[oO]$/.test(words[index - 1] ?? "");
    const operands = words.filter((word, index) => !word.startsWith("-") && !isValue(index));
    const file = (path: string, isShell = false) => ({ path: joinPath(cwd, path), cwd, isShell });

    if (name === "cd") here = joinPath(here, operands[0] ?? "");
    if (SHELL.test(name) && words.some((word) => /^-\w*c$/.test(word))) return namesIn(operands[0] ?? "", cwd);
    if (TASK_RUNNER.test(name) || (PACKAGE_MANAGER.test(name) && words.some((word) => WORKSPACES.test(word)))) {
      // Each tool has its own way to name the packages, so any word may be the script.
      const scripts = words.flatMap((word) => [word, ...word.split(/[=,#:]/)]);
      return scripts.map((script) => ({ ...file("package.json"), script, anyPackage: true }));
    }
    if (PACKAGE_MANAGER.test(name)) {
      const script = operands.find((word) => !/^run(-script)?$/.test(word));
      return script ? [{ ...file("package.json"), script: script === "t" ? "test" : script }] : [];
    }
    if (Object.hasOwn(RECIPES, name)) return RECIPES[name]?.map((recipe) => file(recipe)) ?? [];
    if (SHELL.test(name)) return operands.slice(0, 1).map((path) => file(path, true));
    if (INTERPRETER.test(name)) {
      // With these options it runs other code, or looks at its file without running it.
      if (words.some((word) => /^(?:-[ceplm]|--check|--eval)$/.test(word))) return [];
      return operands
        .filter((word) => /\.\w+$/.test(word))
        .slice(0, words.includes("--test") ? undefined : 1)
        .map((path) => file(path));
    }
    return /^[^/].*\//.test(program) ? [file(program, true)] : [];
  });
}

function simpleCommands(command: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of command
    .replaceAll("\\\n", " ")
    .matchAll(/#.*|[;&|()\n]|(?:'[^']*'|"[^"]*"|\\.|[^\s;&|()'"\\])+/g)) {
    if (/^[;&|()\n#]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3"));
  }
  return commands;
}

function joinPath(folder: string, path: string): string {
  // A script that goes to "$(dirname "$0")" or the like is taken to stay where it is.
  if (/^[$`]/.test(path)) return folder;
  const parts = [];
  for (const part of `${folder}/${path}`.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
