import { join } from "node:path";
import { build } from "esbuild";
import { meta as evalMeta } from "../src/eval/meta.ts";
import { meta as optimizeMeta } from "../src/workflow/meta.ts";

const SCRIPTS = [
  { name: "optimize", entry: "src/workflow/main.ts", meta: optimizeMeta },
  { name: "eval", entry: "src/eval/main.ts", meta: evalMeta },
];

// Each becomes one small file, since every run saves the scripts that it could start.
for (const { name, entry, meta } of SCRIPTS) {
  const head = [
    "// Built from the source of @workflows/optimize.",
    'import { someTests, testsChanged } from "workflows:stages";',
    `export const meta = ${JSON.stringify(meta, null, 2)};`,
  ];
  await build({
    absWorkingDir: join(import.meta.dirname, ".."),
    entryPoints: [entry],
    outfile: `workflows/${name}.js`,
    bundle: true,
    minify: true,
    lineLimit: 120,
    format: "iife",
    globalName: "script",
    target: "es2023",
    banner: { js: head.join("\n") },
    footer: { js: "return await script.main();" },
  });
}
