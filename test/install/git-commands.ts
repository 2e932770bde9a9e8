// The commands that install from a Git URL, read from where users copy them. Each takes the URL from $SOURCE.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "./support.ts";

const PAGE = "apps/docs/guide/install.md";
const URL_IN_DOCS = "git+file:///path/to/clone";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

function documented(words) {
  const blocks = [...read(PAGE).matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);
  const block = blocks.find((one) => one.includes(URL_IN_DOCS) && one.includes(words));
  if (!block) throw new Error(`${PAGE} has no block with both ${URL_IN_DOCS} and ${words}`);
  return block.replaceAll(URL_IN_DOCS, '"$SOURCE"').replace(/^(npx )?workflows .*\n/gm, "");
}

function inRecipe(name) {
  const [{ steps }] = Object.values(parse(read(`examples/actions/${name}.yml`)).jobs);
  return steps.find(({ env }) => env?.SOURCE).run;
}

export const intoProject = () => documented("--save-dev");

/** Without repeats, since each takes seconds to try. */
export function globally() {
  const all = [documented("--global"), inRecipe("review"), inRecipe("ship-issue")];
  return new Set(all.map((lines) => lines.trim()));
}
