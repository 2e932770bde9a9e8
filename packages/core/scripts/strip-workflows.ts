// Strips the types of the built-in workflows once, so that no start has to.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { hashOf, STRIPPED, stripTypes } from "../src/catalog/strip-types.ts";

const texts = globSync("workflows/**/*.ts").map((file) => [readFileSync(file, "utf8"), file] as const);
writeFileSync(
  STRIPPED,
  JSON.stringify(Object.fromEntries(texts.map(([text, file]) => [hashOf(text), stripTypes(text, file)]))),
);
