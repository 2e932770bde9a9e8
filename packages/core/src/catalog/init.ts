import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import { PACKAGE_ROOT } from "../base/package-root.ts";
import { configSchema } from "./config.ts";
import { projectFolder, projectRoot } from "./folders.ts";
import { type Commands, proposeCommands } from "./init-commands.ts";

export interface ProjectFile {
  path: string;
  created: boolean;
  /** A file for the editor that was kept, and differs from the one that this release writes. */
  outdated?: true;
  /** Of `config.json`: the commands that the project's lockfiles and manifests suggest. A new file has them, and a kept one lacks them. */
  proposed?: Commands;
}

/** A new project starts strict. */
const RECOMMENDED = { minScore: 0.5, message: "repo" };

/** Writes a project's `.workflows/` folder. A file that exists is kept as it is. A new config gets `confine` if it is true, and `models`. With `priced: false` it limits a run's requests, since a budget would refuse every run. */
export function initProject(
  options: { cwd?: string; confine?: boolean; models?: Record<string, string>; priced?: boolean } = {},
): ProjectFile[] {
  const { cwd, confine, models, priced = true } = options;
  const limit = priced ? { budget: 50 } : { maxRequests: 500 };
  const packaged = (file: string): string => readFileSync(join(PACKAGE_ROOT, file), "utf8");
  const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;
  const write = (file: string, text: string): ProjectFile => writeNew(join(projectFolder(cwd), file), text);
  const forEditor = (file: string, text: string): ProjectFile => {
    const written = write(file, text);
    return written.created || isSame(written.path, text) ? written : { ...written, outdated: true };
  };
  const first = write("workflows/hello.js", packaged("starter/hello.js"));
  const proposed = proposeCommands(projectRoot(cwd));
  const config = write(
    "config.json",
    json({
      $schema: "./config.schema.json",
      ...proposed,
      ...limit,
      ...RECOMMENDED,
      ...(confine && { confine }),
      models,
    }),
  );
  const kept = config.created ? "" : textOf(config.path);
  // An older set-up may install too, and `doctor` says how to divide it.
  const isKept = (key: string): boolean =>
    kept.includes(`"${key}"`) ||
    (key === "install" && kept.includes('"setup"')) ||
    (key === "testReport" && kept.includes('"check"'));
  return [
    first,
    forEditor("workflows/script.d.ts", packaged("starter/script.d.ts")),
    forEditor("workflows/jsconfig.json", packaged("starter/jsconfig.json")),
    {
      ...config,
      proposed: Object.fromEntries(Object.entries(proposed).filter(([key, command]) => command && !isKept(key))),
    },
    forEditor("config.schema.json", json(configSchema())),
  ];
}

function writeNew(path: string, text: string): ProjectFile {
  let folderExists = false;
  try {
    mkdirSync(dirname(path), { recursive: true });
    folderExists = true;
    writeFileSync(path, text, { flag: "wx" });
    return { path, created: true };
  } catch (cause) {
    if (folderExists && errorCode(cause) === "EEXIST") return { path, created: false };
    const message = `cannot write ${path} (${describeError(cause).message}); make sure that its folder can be written`;
    throw new WorkflowError("cannot-write", message, { cause });
  }
}

/** A project's formatter may have laid the file out anew. */
function isSame(path: string, text: string): boolean {
  const bare = (written: string): string => written.replace(/[\s,;"']/g, "");
  return bare(textOf(path)) === bare(text);
}

function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    // What cannot be read is kept like any other file.
    return "";
  }
}
