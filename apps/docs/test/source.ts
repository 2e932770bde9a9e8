// Reads the facts that the references must cover out of the packages' source.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const DOCS = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(DOCS, "..", "..");

export const readPage = (name) => readFileSync(join(DOCS, `${name}.md`), "utf8");

export function sources() {
  return globSync("packages/*/{src,workflows}/**/*.{ts,js}", { cwd: ROOT }).map((file) =>
    readFileSync(join(ROOT, file), "utf8"),
  );
}

/** The error codes in one file. A code that is put together, such as `bad-${side}`, has a `*` for each such part. */
export function codesIn(source) {
  const helpers = [...source.matchAll(/(\w+)(?: = )?\(code: (?:string|\w*Code)\b/g)].map(([, name]) => name);
  const makers = ["new (?!TypeError|RangeError|SyntaxError)\\w+Error", "super", "\\bfailure", ...helpers].join("|");
  const places = [
    new RegExp(`(?:${makers})\\(\\s*([^,\\n]+),`, "g"),
    /\bcode(?::| =) ([^,;}\n]+)/g,
    /\{ code = ("[^"]+") \}/g,
    /type \w+ErrorCode =([^;]+)/g,
  ];
  const constants = new Map(
    [...source.matchAll(/const ([A-Z_]+) = ("[^"]*");/g)].map(([, name, text]) => [name, text]),
  );
  const inlined = source.replace(/\b[A-Z_]+\b/g, (name) => constants.get(name) ?? name);
  const literals = places
    .flatMap((place) => [...inlined.matchAll(place)])
    // In a condition or an index, a string is not the code.
    .flatMap(([, text]) => [
      ...text.replace(/[=!]== "[^"]*"|\["\w+"\]/g, "").matchAll(/["`]((?:[a-z-]|\$\{\w+\})+)["`]/g),
    ]);
  // "string" is the type of an option that is named code.
  return literals.map(([, code]) => code.replace(/\$\{\w+\}/g, "*")).filter((code) => code !== "string");
}
