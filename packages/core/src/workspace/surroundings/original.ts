import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { createGit, type Git } from "@workflows/git";
import { contains, destination } from "../../base/real-path.ts";
import type { Shell } from "../../base/shell.ts";

type Link = [name: string, target: string];

/** An ignored folder of this name holds what is built from the project's own code. */
const BUILD_OUTPUT = /^([._]?build([-_].*)?|cmake-build-.*|dist|target|out|bin|lib|obj|zig-out|.*\.egg-info)$/;

/** One of our own, which is what a check is meant to test. */
const FRESH = /\/checkouts\/(\w{8})\/fresh-\1$/;

/** The user's checkout and their other copies of the project, to which their variables and their installs may lead. */
export class Original {
  readonly path: string;
  readonly shell: Shell;
  readonly signal: AbortSignal;
  readonly hasPython: boolean;
  /** The tracked files, and their folders. */
  readonly #tracked = new Set(["."]);
  readonly #git: Git;
  /** Each checkout that was looked at, and whether it is a copy. */
  readonly #checkouts = new Map<string, boolean>();
  readonly #links = new Map<string, Link[]>();
  #mention = /$^/g;

  static async read(path: string, shell: Shell, signal: AbortSignal): Promise<Original> {
    const git = createGit({ exec: (argv, options) => shell.run(argv, options), signal });
    const original = new Original(path, await git.trackedFiles(path), git, shell, signal);
    await original.findCopies(Object.values(process.env).join("\n"));
    return original;
  }

  constructor(path: string, files: string[], git: Git, shell: Shell, signal: AbortSignal) {
    this.path = destination(path);
    this.shell = shell;
    this.signal = signal;
    this.#git = git;
    this.hasPython = files.some((file) => file.endsWith(".py"));
    for (let file of files) for (; !this.#tracked.has(file); file = dirname(file)) this.#tracked.add(file);
    for (const spelling of [path, this.path]) this.#checkouts.set(spelling, true);
  }

  /** Learns of the clones and worktrees that a text has paths into, also by way of a link. */
  async findCopies(text: string): Promise<void> {
    for (const named of new Set(
      text.match(/(?<![\w.:~-])\/[^:;,\n"']+/g)?.flatMap((one) => [one, ...one.split(" ")]),
    )) {
      let folder = named;
      while (dirname(folder) !== folder && !existsSync(join(folder, ".git"))) folder = dirname(folder);
      if (!folder.startsWith("/") || folder === "/" || this.#checkouts.has(folder) || FRESH.test(folder)) continue;
      const isCopy = destination(folder) === this.path || (await this.#git.sharesHistory(this.path, folder));
      this.#checkouts.set(folder, isCopy);
    }
    const copies = [...this.#checkouts].flatMap(([folder, isCopy]) => (isCopy ? folder : []));
    const spellings = copies
      .sort((a, b) => b.length - a.length)
      .map((one) => one.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    // A path may follow an option such as `-I` directly, and must not be the end of a longer one.
    this.#mention = new RegExp(`(?<!/[\\w.~-]+)(?:${spellings.join("|")})(/[^:;,\\s"']*|(?![^:;,\\s"']))`, "g");
  }

  /** Whether a program of this name is likely to be built from the project. */
  builds(name: string): boolean {
    return [this.path, ...this.#tracked].some((path) => parse(path).name === name);
  }

  /** The text, with each path to the project's code or its build output moved to the checkout `top`. */
  redirect(text: string, top: string): string {
    return text.replace(this.#mention, (whole, rest: string) => (this.#moves(rest, top) ? top + rest : whole));
  }

  /** Whether the text names the project's code or its build output here. */
  isNamedIn(text: string): boolean {
    return this.namedIn(text).length > 0;
  }

  namedIn(text: string): string[] {
    return [...text.matchAll(this.#mention)].flatMap(([whole, rest = ""]) => (this.#isOwn(rest) ? whole : []));
  }

  /** The links in `folder`, and in its `@scope` folders, that lead to the project's code here. */
  linksIn(folder: string): Link[] {
    const found = this.#links.get(folder) ?? linksOf(folder).filter(([, target]) => this.isNamedIn(target));
    this.#links.set(folder, found);
    return found;
  }

  /** Dependencies, data and settings stay where they are, unless `top` has its own. */
  #moves(rest: string, top: string): boolean {
    return this.#isOwn(rest) || (existsSync(top + rest) && contains(destination(top), destination(top + rest)));
  }

  #isOwn(rest: string): boolean {
    const parts = relative(this.path, this.path + rest).split("/");
    const first = parts.findIndex((_, index) => !this.#tracked.has(parts.slice(0, index + 1).join("/") || "."));
    return first < 0 || BUILD_OUTPUT.test(parts[first] as string);
  }
}

function linksOf(folder: string): Link[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry): Link[] => {
      const path = join(folder, entry.name);
      if (entry.name.startsWith("@")) return linksOf(path).map(([name, target]) => [`${entry.name}/${name}`, target]);
      return entry.isSymbolicLink() && existsSync(path) ? [[entry.name, realpathSync.native(path)]] : [];
    });
  } catch {
    return []; // Search paths are full of folders that do not exist.
  }
}
