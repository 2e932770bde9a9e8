// Lints and formats workflow scripts with Biome, and type-checks them against script.d.ts. A script returns at its top
// level, which neither tool accepts in a module, so they get a copy that is a function body with the same line numbers.
// With --write it formats the scripts.
import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const SCRIPTS = ["packages/core/starter/*.js", "examples/scripts/**/*.js"];

const copies = mkdtempSync(join(tmpdir(), "workflows-scripts-"));
const json = (path: string): Record<string, object> => JSON.parse(readFileSync(path, "utf8"));
const { formatter } = json("biome.json");
const { compilerOptions } = json("packages/core/starter/jsconfig.json");
const linter = { rules: { preset: "recommended" } };
writeFileSync(
  join(copies, "biome.json"),
  JSON.stringify({ formatter: { ...formatter, formatWithErrors: true }, linter }),
);
writeFileSync(
  join(copies, "tsconfig.json"),
  JSON.stringify({ compilerOptions: { ...compilerOptions, allowJs: true, checkJs: true } }),
);
copyFileSync("packages/core/starter/script.d.ts", join(copies, "script.d.ts"));

// Whoever copies a built-in workflow has nothing but these types either.
for (const file of globSync("{packages/core/workflows,examples/scripts}/*.ts")) {
  if (!/\.(d|workflow)\.ts$/.test(file)) cpSync(file, join(copies, file));
}

let failed = false;
const files = globSync(SCRIPTS);
for (const file of files) {
  const source = readFileSync(file, "utf8");
  const imports = /^(?:import [^;]*;\n)*/.exec(source)?.[0] ?? "";
  const body = source.slice(imports.length).replace(/^export const meta\b/m, "const _meta");
  mkdirSync(dirname(join(copies, file)), { recursive: true });
  writeFileSync(join(copies, file), `${imports}export async function script() {${body}}`);

  const format = ["format", "--stdin-file-path", "script.js"];
  const formatted = spawnSync("biome", format, { cwd: copies, input: source, encoding: "utf8" }).stdout;
  if (formatted === source) continue;
  if (formatted && process.argv.includes("--write")) writeFileSync(file, formatted);
  else {
    console.error(`${file} is not formatted; run: pnpm check-scripts --write`);
    failed = true;
  }
}

for (const [program = "", ...args] of [["biome", "lint", "--error-on-warnings", ...files], ["tsc"]]) {
  failed ||= spawnSync(program, args, { cwd: copies, stdio: "inherit" }).status !== 0;
}
rmSync(copies, { recursive: true });
process.exitCode = failed ? 1 : 0;
