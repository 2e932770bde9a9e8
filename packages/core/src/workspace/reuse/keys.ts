// What the result of an install or of a check depends on, besides its command.

import { lstatSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, matchesGlob } from "node:path";
import type { Git } from "@workflows/git";
import { hash } from "../../base/on-demand.ts";
import type { Shell } from "../../base/shell.ts";
import { mayAsk } from "./asked.ts";
import type { Install } from "./cache.ts";

/** The mode and the id of each tracked file, by path. */
export type Files = Map<string, string>;

/** An install may depend on one of these by its absence too. */
const MANIFESTS = [
  "{package.json,package-lock.json,npm-shrinkwrap.json,pnpm-*.yaml,.pnpmfile.*,.npmrc,.yarnrc*,bun.lockb,bunfig.toml,deno.json*}",
  "{pyproject.toml,setup.py,setup.cfg,Pipfile,uv.toml,poetry.toml,*requirements*.txt,constraints*.txt,environment.y*ml}",
  "{Cargo.toml,build.rs,rust-toolchain*,go.mod,go.sum,go.work,Gemfile,*.gemspec,schema.prisma,composer.json,mix.exs,pom.xml,*.gradle,*.gradle.kts}",
  "{*.lock,*.csproj,*.fsproj,*.props,Package.swift,Package.resolved,binding.gyp,.nvmrc,.*-version,.tool-versions,mise.toml}",
];
/** By the endings of a project's files, the commands that print the versions of its tools. */
const TOOLS: [RegExp, string][] = [
  [/\.[cm]?[jt]sx?$|package\.json$/, "node --version"],
  [/\.py$/, "python3 --version; python --version"],
  [/\.rs$/, "rustc --version"],
  [/\.go$/, "go version"],
  [/\.rb$/, "ruby --version"],
  [/\.php$/, "php --version"],
  [/\.exs?$/, "elixir --version"],
  [/\.(java|kt|scala)$/, "java -version"],
  [/\.[cf]s$/, "dotnet --version"],
  [/\.swift$/, "swift --version"],
  [/\.(c|cc|cpp|cxx)$/, "cc --version"],
];
const VARIABLES =
  /^(CI|TZ|LANG|LC_ALL|CC|CXX|\w*FLAGS|VIRTUAL_ENV|CONDA_PREFIX|(NODE|npm_config|NPM_CONFIG|PIP|UV|CARGO|BUNDLE|RAILS|MIX|JAVA)_\w+|(PYTHON|RUST|GO)\w+)$/;
const PROBE_MS = 60_000;

export function keyOf(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts), "hex").slice(0, 24);
}

/** Reads each fact about the machine once. */
export class Machine {
  readonly #shell: Shell;
  readonly #cwd: string;
  readonly #versions = new Map<string, Promise<string>>();

  constructor(shell: Shell, cwd: string) {
    this.#shell = shell;
    this.#cwd = cwd;
  }

  /** The tools, the variables and the untracked files that `commands` meet in a checkout of these files. */
  async keyFor(git: Git, repository: string, files: Files, commands: (string | undefined)[]): Promise<string> {
    const paths = [...files.keys()];
    const probes = TOOLS.flatMap(([ending, probe]) => (paths.some((path) => ending.test(path)) ? probe : []));
    const text = commands.join("\n");
    const variables = Object.entries(process.env).filter(
      ([name]) => VARIABLES.test(name) || text.includes(`$${name}`) || text.includes(`\${${name}`),
    );
    const outside = [...text.matchAll(/(["'])(\/.*?)\1|(?<=^|[\s=])\/[^\s;&|)"']+/gm)].map(([bare, , quoted]) => {
      const stats = statSync(quoted ?? bare, { throwIfNoEntry: false });
      return stats?.isFile() && [stats.size, stats.mtimeMs];
    });
    const included = (await git.includedFiles(repository)).map((name) => {
      const file = join(repository, name);
      return [name, lstatSync(file, { throwIfNoEntry: false })?.isFile() && hash("sha256", readFileSync(file))];
    });
    const versions = await Promise.all(probes.map((probe) => this.#version(probe)));
    return keyOf(process.platform, process.arch, versions, variables.sort(), outside, included);
  }

  #version(probe: string): Promise<string> {
    const version =
      this.#versions.get(probe) ??
      this.#shell
        .run(["sh", "-c", probe], { cwd: this.#cwd, timeoutMs: PROBE_MS })
        .then(({ stdout, stderr }) => stdout + stderr);
    this.#versions.set(probe, version);
    return version;
  }
}

const manifestNames = new Map<string, boolean>();

export function isManifest(path: string): boolean {
  const name = basename(path);
  if (!manifestNames.has(name))
    manifestNames.set(
      name,
      MANIFESTS.some((glob) => matchesGlob(name, glob)),
    );
  return manifestNames.get(name) as boolean;
}

/** With the submodules. */
export function manifestsKey(files: Files): string {
  return keyOf([...files].filter(([path, entry]) => isManifest(path) || entry.startsWith("160000")));
}

const BESIDE = /^(.*\/)?(tests?|benches|examples)\/[^/]+\.(rs|py)$/;
const SCRIPT = /(?<!\/__init__)\.py$|\.(sh|[cm]?js)$|Makefile$|build\.rs$/;

/** Cargo, and Python's editable installs, list these folders beside a manifest, and install nothing from them. */
function besideThePackage(files: Files, install: Omit<Install, "sources">): (path: string) => boolean {
  const { command, placed } = install;
  const read = install.read ?? [];
  if (read.some((path) => SCRIPT.test(path) && basename(path) !== "setup.py")) return () => false;
  const isEditable = placed.some((path) => /\.(pth|egg-link)$|\/__editable__/.test(path));
  const compiled = new Set(read.filter((path) => path.endsWith(".rs")).map(dirname));
  return (path) => {
    const [, root = "", folder, language] = BESIDE.exec(path) ?? [];
    if (!folder || new RegExp(`\\b${folder}\\b(?!\\])`).test(command)) return false;
    if (language === "rs") return files.has(`${root}Cargo.toml`) && !compiled.has(dirname(path));
    return isEditable && ["pyproject.toml", "setup.py", "setup.cfg"].some((name) => files.has(root + name));
  };
}

/**
 * For an editable install, setuptools lists each package's modules, only for a note that Python never reads. With a
 * `setup.py` or another script of the project's at work, the listing may mean more.
 */
function linksModules({ command, read, placed }: Omit<Install, "sources">): boolean {
  const ranScript = read?.some((path) => SCRIPT.test(path));
  return (
    /\s(-e|--editable)\s[^;&|]*$/.test(command) && placed.some((path) => path.includes("/__editable__.")) && !ranScript
  );
}

/** The other files that an install depends on: what it read, the names that it met, and whatever is in its way. */
export function sourcesKey(files: Files, install: Omit<Install, "sources">): string {
  const { read, written, asked } = install;
  if (!read || asked.fromGit === "files") return keyOf([...files]);
  const [isAsked, isLinked, isBeside] = [mayAsk(asked), linksModules(install), besideThePackage(files, install)];
  const isModule = (path: string): boolean =>
    /(?<!\/__init__)\.py$/.test(path) && files.has(join(dirname(path), "__init__.py"));
  const [counts, made] = [new Set([...read, ...written.flatMap(lineage)]), new Set(written)];
  const facts = [...files].flatMap(([path, entry]) => {
    if (counts.has(path) || lineage(path).some((folder) => made.has(folder))) return `${entry} ${path}`;
    if (asked.fromGit) return path;
    // Other people's install scripts look for folders and dotfiles at the top, so those always count.
    const isMet = (one: string): boolean =>
      counts.has(`${dirname(one)}/`) || isAsked(one) || (dirname(one) === "." && (one !== path || one.startsWith(".")));
    return isBeside(path) || (isLinked && isModule(path)) ? [] : lineage(path).filter(isMet);
  });
  return keyOf([...new Set(facts)]);
}

function lineage(path: string): string[] {
  return path === "." ? [] : [path, ...lineage(dirname(path))];
}
