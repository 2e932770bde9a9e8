// Python finds an installed project by paths in its environment, which no variable overrides for good. So each checkout
// gets a virtual environment of its own on top of the user's. It has all of their packages, with the project's paths
// moved to that checkout, and it takes whatever a command installs.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { shellCommand, sideFolder } from "@workflows/git";
import { WorkflowError } from "../../base/errors.ts";
import { findProgram } from "../../base/programs.ts";
import type { Original } from "./original.ts";
import { copiesIn, hooksIn, installsProject, sitesOf, sourceOf, sourcesIn } from "./python-installs.ts";

interface Python {
  program: string;
  prefix: string;
  isVirtual: boolean;
  /** Its folders of packages, in the order in which it searches them, and those of their commands. */
  sites: string[];
  commands: string[];
}

const DESCRIBE = `import sys; sys.path = [path for path in sys.path if path]
import json, os, site, sysconfig
own = site.ENABLE_USER_SITE
known = site.getsitepackages() + ([site.getusersitepackages()] if own else [])
commands = [sysconfig.get_path("scripts"), os.path.dirname(sys.executable)] + ([site.getuserbase() + "/bin"] if own else [])
print(json.dumps({"program": sys.executable, "prefix": sys.prefix, "isVirtual": sys.prefix != sys.base_prefix,
  "sites": [path for path in sys.path if path in known], "commands": commands}))`;
const TIMEOUT_MS = 60_000;

const pythons = new WeakMap<Original, Promise<Python | undefined>>();
const layers = new WeakMap<Original, Map<string, Promise<string>>>();

/** Gives the environment for the checkout `top`, if it needs one. */
export async function pythonLayer(original: Original, top: string): Promise<string | undefined> {
  const python = await pythonOf(original);
  if (!python) return undefined;
  const made = layers.get(original) ?? new Map<string, Promise<string>>();
  layers.set(original, made.set(top, made.get(top) ?? makeLayer(original, python, top)));
  return made.get(top);
}

/** The name of a package that Python would still take from a copy of the user's checkout. */
export async function staleCopy(original: Original, top: string): Promise<string | undefined> {
  const own = sitesOf(layerOf(top)).flatMap((site) => readdirSync(site));
  const copies = (await pythonOf(original))?.sites.flatMap((site) => copiesIn(original, site));
  return copies?.find((copy) => !sourceOf(original, copy, top) && !own.some((name) => name.startsWith(`${copy.name}-`)))
    ?.name;
}

/** The Python on the PATH, if it is a virtual environment's or has the project installed. */
function pythonOf(original: Original): Promise<Python | undefined> {
  async function describe(): Promise<Python | undefined> {
    const program = original.hasPython && (findProgram("python") ?? findProgram("python3"));
    if (!program) return undefined;
    const { shell, path: cwd, signal } = original;
    const { code, stdout } = await shell.run([program, "-c", DESCRIBE], { cwd, signal, timeoutMs: TIMEOUT_MS });
    const python: Python | undefined = code === 0 ? JSON.parse(stdout.trim().split("\n").at(-1) as string) : undefined;
    await original.findCopies(sourcesIn(python?.sites ?? []));
    return python?.isVirtual || python?.sites.some((site) => installsProject(original, site)) ? python : undefined;
  }
  const python = pythons.get(original) ?? describe();
  pythons.set(original, python);
  return python;
}

async function makeLayer(original: Original, python: Python, top: string): Promise<string> {
  const layer = layerOf(top);
  const [mark, stamp] = [join(layer, "made-from"), JSON.stringify([python, top])];
  if (existsSync(mark) && readFileSync(mark, "utf8") === stamp) return layer;
  rmSync(layer, { recursive: true, force: true });
  const options = { cwd: "/", signal: original.signal, timeoutMs: TIMEOUT_MS };
  const { stderr } = await original.shell.run([python.program, "-m", "venv", "--without-pip", layer], options);
  const [site] = sitesOf(layer);
  if (!site) {
    const problem = `${python.program} cannot make a virtual environment for ${top}: ${stderr.trim()}`;
    throw new WorkflowError(
      "command-failed",
      `${problem}; install its venv module, or start the run with another Python`,
    );
  }

  const sources = python.sites
    .flatMap((one) => copiesIn(original, one))
    .flatMap((copy) => sourceOf(original, copy, top) ?? []);
  // Python reads these files in the order of their names, and does not look into the folders that they add.
  writeFileSync(join(site, "!packages.pth"), [...sources, ...python.sites, ""].join("\n"));
  for (const [name, text] of python.sites.toReversed().flatMap(hooksIn)) {
    writeFileSync(join(site, name), original.redirect(text, top));
  }
  for (const folder of new Set(python.commands)) await addCommands(layer, folder, python.isVirtual);
  for (const name of ["share", "etc"]) {
    if (existsSync(join(python.prefix, name))) symlinkSync(join(python.prefix, name), join(layer, name));
  }
  writeFileSync(mark, stamp);
  return layer;
}

/** A command such as `pytest` names its Python in its first lines. */
async function addCommands(layer: string, folder: string, linkOthers: boolean): Promise<void> {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const [command, own] = [join(folder, name), join(layer, "bin", name)];
    if (existsSync(own) || !existsSync(command) || !statSync(command).isFile()) continue;
    const file = await open(command).catch(() => undefined);
    const start = String((await file?.read({ buffer: Buffer.alloc(1024) }).finally(() => file.close()))?.buffer);
    if (/^#!(.*\/python|\/bin\/sh\n'''exec' .*\/python)/.test(start)) {
      writeFileSync(own, `#!/bin/sh\nexec ${shellCommand(join(layer, "bin/python"), command)} "$@"\n`, { mode: 0o755 });
    } else if (linkOthers) symlinkSync(command, own);
  }
}

function layerOf(top: string): string {
  return join(sideFolder(top), "python");
}
