// Where package managers and build tools keep what they can fetch or build again.

import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { findProgram } from "../../base/programs.ts";
import type { Shell } from "../../base/shell.ts";

/** The program, its folder in the home folder, the variable that moves that, and the caches in there unless all of it is one. */
const CACHES: [program: string, folder: string, variable?: string, inside?: string][] = [
  ["sh", ".cache", "XDG_CACHE_HOME"],
  ["sandbox-exec", "Library/Caches"],
  ["npm", ".npm", "npm_config_cache"],
  ["yarn", ".yarn/berry", "YARN_GLOBAL_FOLDER"],
  ["bun", ".bun/install/cache"],
  ["uv", ".local/share/uv/python", "UV_PYTHON_INSTALL_DIR"],
  ["cargo", ".cargo", "CARGO_HOME", "registry git"],
  ["go", "go", "GOPATH", "pkg"],
  ["mvn", ".m2", "", "repository wrapper"],
  ["gradle", ".gradle", "GRADLE_USER_HOME", "caches wrapper daemon native jdks workers notifications .tmp"],
  ["sbt", ".ivy2"],
  ["dotnet", ".nuget/packages", "NUGET_PACKAGES"],
  ["dotnet", ".local/share/NuGet"],
  ["bundle", ".bundle/cache"],
  ["dart", ".pub-cache", "PUB_CACHE", "hosted hosted-hashes git _temp"],
  ["mix", ".hex", "HEX_HOME"],
  ["", ".composer/cache"],
  ["", ".ccache"],
  ["", ".docker", "DOCKER_CONFIG", "buildx"],
];

/** These move a cache that is otherwise in one of those above. */
const NAMES_A_CACHE =
  /^(\w+_CACHE(_DIR|_FOLDER)?|GO(MOD)?CACHE|DENO_DIR|COREPACK_HOME|S?CCACHE_DIR|\w+_config_store_dir)$/i;

/** Only what exists can be made writable, so the caches of a program that is installed or has been used are made. */
export function cacheFolders(): (string | undefined)[] {
  const { env } = process;
  const known = CACHES.flatMap(([program, folder, variable = "", inside = ""]) => {
    const top = resolve(homedir(), env[variable] || folder);
    const used = existsSync(top) || (program && findProgram(program));
    return used ? inside.split(" ").map((name) => made(join(top, name))) : [];
  });
  return [...known, ...Object.keys(env).map((name) => (NAMES_A_CACHE.test(name) ? env[name] : undefined))];
}

function made(folder: string): string | undefined {
  try {
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch {
    return undefined; // The user could not write there either.
  }
}

export function usesPnpm(folder: string): boolean {
  return (
    ["pnpm-lock.yaml", "pnpm-workspace.yaml"].some((name) => existsSync(join(folder, name))) &&
    Boolean(findProgram("pnpm"))
  );
}

/**
 * The store that pnpm uses below `cwd`. Confined, it cannot link files from there, so unless it is told where that store
 * is, it would start another one and refuse what the set-up has installed.
 */
export async function pnpmStore(shell: Shell, cwd: string): Promise<string | undefined> {
  const { code, stdout } = await shell.run(["pnpm", "store", "path"], { cwd, timeoutMs: 60_000 });
  return code === 0 ? made(dirname(stdout.trim())) : undefined;
}
