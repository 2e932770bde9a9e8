// An install from Git reads only the root manifest, so that must list what the packages need at run time.
// Fails when it does not. With --write it updates the manifest.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Ranges, ROOT, readManifest, readPackages } from "./lib/manifests.ts";

/** Pi warns about a package that has one of these in `dependencies`, since it gives extensions its own copies. */
const PROVIDED_BY_PI = /^(@earendil-works\/pi-|typebox$)/;

const { values, positionals } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const root = positionals[0] ?? ROOT;
const problems: string[] = [];
const wanted: Record<"dependencies" | "optionalDependencies", Ranges> = { dependencies: {}, optionalDependencies: {} };

const needs = readPackages(root)
  .flatMap(({ manifest }) => Object.entries({ ...manifest.dependencies, ...manifest.optionalDependencies }))
  .filter(([, range]) => !range.startsWith("workspace:"))
  .sort();
for (const [name, range] of needs) {
  const ranges = wanted[PROVIDED_BY_PI.test(name) ? "optionalDependencies" : "dependencies"];
  ranges[name] ??= range;
  if (ranges[name] !== range) problems.push(`the packages want ${name} as ${ranges[name]} and ${range}; choose one`);
}

const manifest = readManifest(root);
if (values.write) {
  writeFileSync(join(root, "package.json"), `${JSON.stringify({ ...manifest, ...wanted }, null, 2)}\n`);
} else {
  for (const field of ["dependencies", "optionalDependencies"] as const) {
    for (const name of Object.keys({ ...manifest[field], ...wanted[field] })) {
      const [has, want] = [manifest[field]?.[name] ?? "absent", wanted[field][name] ?? "absent"];
      if (has !== want)
        problems.push(`${name} is ${has} in the root's ${field}, and should be ${want}; run: pnpm sync-dependencies`);
    }
  }
}

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
