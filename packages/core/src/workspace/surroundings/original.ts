import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { createGit } from "@workflows/git";
import { contains, destination } from "../../base/real-path.ts";
import type { Shell } from "../../base/shell.ts";

type Link = [name: string, target: string];

/** An ignored folder of this name holds what is built from the project's own code. */
const BUILD_OUTPUT = /^([._]?build([-_].*)?|cmake-build-.*|dist|target|out|bin|lib|obj|zig-out|.*\.egg-info)$/;

/** The user's checkout, to which their variables and their installs may lead. */
export class Original {
  readonly path: string;
  readonly shell: Shell;
  readonly signal: AbortSignal;
  readonly hasPython: boolean;
  /** The tracked files, and their folders. */
  readonly #tracked = new Set(["."]);
  readonly #mention: RegExp;
  readonly #links = new Map<string, Link[]>();

  static async read(path: string, shell: Shell, signal: AbortSignal): Promise<Original> {
    const files = await createGit({ exec: (argv, options) => shell.run(argv, options), signal }).trackedFiles(path);
    return new Original(path, files, shell, signal);
  }

  constructor(path: string, files: string[], shell: Shell, signal: AbortSignal) {
    this.path = destination(path);
    this.shell = shell;
    this.signal = signal;
    this.hasPython = files.some((file) => file.endsWith(".py"));
    for (let file of files) for (; !this.#tracked.has(file); file = dirname(file)) this.#tracked.add(file);
    const spellings = [path, this.path, ...this.#asTyped()].map((one) => one.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    // A path may follow an option such as `-I` directly, and must not be the end of a longer one.
    this.#mention = new RegExp(`(?<!/[\\w.~-]+)(?:${spellings.join("|")})(/[^:;,\\s"']*|(?![^:;,\\s"']))`, "g");
  }

  /** The text, with each path to the project's code or its build output moved to the checkout `top`. */
  redirect(text: string, top: string): string {
    return text.replace(this.#mention, (whole, rest: string) => (this.#moves(rest, top) ? top + rest : whole));
  }

  /** Whether the text names the project's code or its build output here. */
  isNamedIn(text: string): boolean {
    return [...text.matchAll(this.#mention)].some(([, rest = ""]) => this.#isOwn(rest));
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

  /** The shell keeps a link in the path by which the user came here, and so do the variables that were set from it. */
  #asTyped(): string[] {
    for (let folder = process.env.PWD ?? "/"; dirname(folder) !== folder; folder = dirname(folder)) {
      if (existsSync(folder) && realpathSync(folder) === this.path) return [folder];
    }
    return [];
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
