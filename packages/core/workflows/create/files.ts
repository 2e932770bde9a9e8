// Where `create` may write. A typed run's steps work in the folder where the run was started.
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

export interface Target {
  /** Relative to the run's folder. */
  file: string;
  name: string;
  /** What follows `workflows` to run it. */
  command: string;
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,99}$/u;
const COMMANDS = "check delete demo init list log optimize prune pull resume show stop wait worker".split(" ");

function refusal(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** The nearest of `path` and the folders above it that passes `test`. */
function nearest(path: string, test: (each: string) => boolean): string | undefined {
  if (test(path)) return path;
  return dirname(path) === path ? undefined : nearest(dirname(path), test);
}

/** Unlike `existsSync`, true of a link that leads nowhere. */
function present(path: string): boolean {
  return (
    existsSync(dirname(path)) &&
    lstatSync(realpathSync(dirname(path))).isDirectory() &&
    lstatSync(path, { throwIfNoEntry: false }) !== undefined
  );
}

function projectRoot(): string {
  return nearest(process.cwd(), (folder) => existsSync(join(folder, ".git"))) ?? process.cwd();
}

function requireInside(file: string): void {
  const root = projectRoot();
  const folder = nearest(dirname(resolve(file)), present) as string;
  if (!existsSync(folder) || relative(root, realpathSync(folder)).split(sep)[0] === "..") {
    // Error outside-project: The path given to `create` leaves the project.
    throw refusal("outside-project", `${file} leads outside ${root}; start again with a name or a path inside it`);
  }
  if (!lstatSync(realpathSync(folder)).isDirectory()) {
    throw refusal("bad-name", `${relative(".", folder)} is not a folder; start again with another path`);
  }
}

function taken(what: string): Error {
  // Error name-taken: The name given to `create` is taken.
  return refusal("name-taken", `${what} exists already; start again with another name, or remove it and resume`);
}

/** So that a shell takes the path for neither a flag nor code. */
function commandWord(file: string): string {
  const path = file.startsWith("-") ? `./${file}` : file;
  return /^[\p{L}\p{M}\p{N}._/-]+$/u.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** A bare name goes to `.pi/workflows/`. Throws for a name that is bad or taken, or that leads out of the project. */
export function findTarget(typed: string): Target {
  const given = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  const name = basename(given)
    .replace(/(\.workflow)?(\.ts)?$/i, "")
    .replace(/\s+/g, "-");
  if (!NAME.test(name) || /^~|\/$|\.js$/i.test(given)) {
    const remedy = "start again with a name such as release-notes, or a path such as tools/notes.workflow.ts";
    throw refusal("bad-name", `${JSON.stringify(given)} cannot name a typed workflow; ${remedy}`);
  }
  const root = projectRoot();
  const bare = !given.includes("/");
  const path = bare
    ? join(root, ".pi", "workflows", `${name}.workflow.ts`)
    : resolve(dirname(given), /\.ts$/i.test(given) ? basename(given) : `${name}.workflow.ts`);
  const file = relative(".", path);
  requireInside(file);
  if (present(path)) throw taken(file);
  if (!bare) return { file, name, command: commandWord(file) };

  const builtIn = fileURLToPath(new URL("..", import.meta.url));
  const namesake = (folder: string): string | undefined =>
    [".js", ".ts", ".workflow.ts"].map((ending) => join(folder, name + ending)).find(existsSync);
  if (COMMANDS.includes(name) || namesake(builtIn)) {
    throw refusal("name-taken", `workflows ${name} is built in; start again with another name`);
  }
  const other = namesake(join(root, ".workflows", "workflows")) ?? namesake(resolve(".pi", "workflows"));
  if (other) throw taken(relative(".", other));
  return { file, name, command: name };
}

/** What the real loader says against `source`, if anything. The draft lies beside the target, so that its imports hold. */
export async function loadProblem({ file, name }: Target, source: string, runId: string): Promise<string | undefined> {
  const { checkWorkflow } = await import("@workflows/core");
  requireInside(file);
  const draft = join(dirname(file), `.draft-${runId}.ts`);
  mkdirSync(dirname(file), { recursive: true });
  rmSync(draft, { force: true });
  writeFileSync(draft, source, { flag: "wx" });
  try {
    const loaded = await checkWorkflow(draft);
    return loaded.name === name
      ? undefined
      : `${file}: the workflow is named ${loaded.name}, and must be named ${name}`;
  } catch (error) {
    return (error as Error).message.replaceAll(basename(draft), basename(file));
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The project may have changed during the interview, so this checks again. Safe to repeat. */
export function writeNew(file: string, source: string): void {
  requireInside(file);
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, source, { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    if (!lstatSync(file).isFile() || readFileSync(file, "utf8") !== source) throw taken(file);
  }
}
