import { join } from "node:path";
import { build } from "esbuild";
import { meta } from "../src/workflow/meta.ts";

/** Writes `workflows/optimize.js` in `folder`. A script has no imports, so the search is bundled into it. */
export async function bundleScript(folder: string): Promise<void> {
  await build({
    absWorkingDir: join(import.meta.dirname, ".."),
    entryPoints: ["src/workflow/main.ts"],
    outfile: join(folder, "workflows/optimize.js"),
    bundle: true,
    format: "iife",
    globalName: "optimize",
    target: "es2023",
    banner: {
      js: `// Built from the source of @workflows/optimize.\nexport const meta = ${JSON.stringify(meta, null, 2)};`,
    },
    footer: { js: "return await optimize.main();" },
  });
}
