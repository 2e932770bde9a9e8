// Rewrites the generated parts of the reference pages.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate, PAGES, ROOT } from "./pages.ts";

for (const page of Object.keys(PAGES)) writeFileSync(join(ROOT, page), await generate(page));
