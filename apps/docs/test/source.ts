import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const DOCS = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(DOCS, "..", "..");

export const readPage = (name) => readFileSync(join(DOCS, `${name}.md`), "utf8");
