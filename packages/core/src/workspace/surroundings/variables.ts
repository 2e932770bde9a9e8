// A check must test the checkout that it runs in. So whatever it inherits that leads to the user's own is moved there.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { sideFolder } from "@workflows/git";
import type { Work } from "../../base/confinement.ts";
import { contains, destination } from "../../base/real-path.ts";
import type { Original } from "./original.ts";
import { pythonLayer } from "./python.ts";

type Variables = Record<string, string | undefined>;

/** These say where the user is, or where their own files are, even if that is in the checkout. */
const STAYS = /^(HOME|(OLD)?PWD|_|TMP(DIR)?|TEMP|(XDG|GIT|PI|WORKFLOWS|DIRENV)_\w+)$/;
/** Each names a folder of build output. Checkouts that share one run each other's programs. */
const BUILDS =
  /^(CARGO_(BUILD_)?TARGET_DIR|CARGO_BUILD_BUILD_DIR|MIX_BUILD_(PATH|ROOT)|DUNE_BUILD_DIR|KBUILD_OUTPUT|UV_PROJECT_ENVIRONMENT)$/;

/** The variables to change for a command in the checkout `top`. */
export async function redirected(
  original: Original,
  top: string,
  by: Work["by"],
  given?: Variables,
): Promise<Variables> {
  if (destination(top) === original.path) return {};
  const side = sideFolder(top);
  const inherited: Variables = { ...cargoSettings(), ...process.env, ...given };
  const changes: Variables = {};
  for (const [name, value = ""] of Object.entries(inherited)) {
    const moved = STAYS.test(name) ? value : original.redirect(value, top);
    // A set-up or a script often wants something in the user's checkout, and finds that by a variable.
    const isSource = (by === "setup" || by === "script") && moved === top && !/(PATH|LIB)$/.test(name);
    if (BUILDS.test(name) && /^(\/|\.\.)/.test(value)) {
      mkdirSync(side, { recursive: true });
      changes[name] = join(side, name.toLowerCase());
    } else if (moved !== value && !isSource) changes[name] = moved;
  }

  // A package that was linked for the whole machine, as `npm link` does, is found again in a folder that comes first.
  for (const name of ["PATH", "NODE_PATH"]) {
    const folders = (inherited[name] ?? "").split(delimiter).filter(isAbsolute);
    const links = folders.flatMap((folder) => original.linksIn(folder));
    const first = linkAll(
      side,
      name,
      links.map(([link, target]) => [link, original.redirect(target, top)]),
    );
    if (links.length > 0) changes[name] = first + delimiter + (changes[name] ?? inherited[name]);
  }
  // An ignored `bin` also has tools that were only installed there.
  const tools = (inherited.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder.endsWith("/bin") && existsSync(folder) && original.redirect(folder, top) !== folder)
    .flatMap((folder) => readdirSync(folder).map((name): [string, string] => [name, join(folder, name)]))
    .filter(([name, path]) => !original.builds(name) && original.isNamedIn(path));
  if (tools.length > 0) changes.PATH += delimiter + linkAll(side, "tools", tools);

  const layer = changes.VIRTUAL_ENV ? undefined : await pythonLayer(original, top);
  if (!layer) return changes;
  return { ...changes, VIRTUAL_ENV: layer, PATH: join(layer, "bin") + delimiter + (changes.PATH ?? inherited.PATH) };
}

function linkAll(side: string, name: string, links: [name: string, target: string][]): string {
  const folder = join(side, name.toLowerCase());
  for (const [link, target] of links) {
    const path = join(folder, link);
    // An agent can write in that folder, and may have left a link there that leads elsewhere.
    if (lstatSync(path, { throwIfNoEntry: false }) || !contains(destination(side), destination(path))) continue;
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }
  return folder;
}

/** The folders that the user's own Cargo config shares, as variables with any absolute path. */
function cargoSettings(): Variables {
  const file = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "config.toml");
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const shared = [...text.matchAll(/^\s*(?:build\.)?(target|build)-dir\s*=(?!.*\{workspace)/gm)];
  return Object.fromEntries(shared.map(([, kind = ""]) => [`CARGO_BUILD_${kind.toUpperCase()}_DIR`, "/"]));
}
