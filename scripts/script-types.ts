// Generates the script.d.ts that authors get from the types of the globals and the stages, and compares it with the saved one.
// With --write it saves it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { ROOT } from "./lib/manifests.ts";

const core = join(ROOT, "packages/core");
const [types, saved] = [join(core, ".stage-types"), join(core, "starter/script.d.ts")];
const [entry, rolled] = [join(types, "workflows/stages/index.d.ts"), join(types, "rolled.d.ts")];
execFileSync("tsc", ["-p", "workflows"], { cwd: core, stdio: "inherit" });

const compilerOptions = { lib: ["es2024"], types: [], module: "nodenext", strict: true, skipLibCheck: true };
const config = ExtractorConfig.prepare({
  packageJsonFullPath: join(core, "package.json"),
  configObjectFullPath: undefined,
  configObject: {
    ...{ projectFolder: core, mainEntryPointFilePath: entry, bundledPackages: ["@workflows/git"], newlineKind: "lf" },
    compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
    dtsRollup: { enabled: true, untrimmedFilePath: rolled },
  },
});
Extractor.invoke(config, {
  messageCallback: (message) => Object.assign(message, { handled: message.logLevel !== "error" }),
});

// Every type is global, as the globals need theirs. The stages' module has its functions, and names its types again.
const isStage = (name: string): boolean => new RegExp(`[{,] ${name}[, ]`).test(readFileSync(entry, "utf8"));
const [globals, stages]: [string[], string[]] = [[], []];
const whole = readFileSync(rolled, "utf8")
  .replace(/^export \{.*/gm, "")
  .replaceAll("console_2", "console");
for (const statement of whole.trim().split(/\n\n(?=\/\*\*|export |declare )/)) {
  const [, exported, kind, name = ""] = /^(export )?declare (\w+) (\w+)/m.exec(statement) ?? [];
  const isType = kind === "interface" || kind === "type";
  if ((kind === "function" || kind === "const") && isStage(name))
    stages.push(statement.replace(/^export declare /gm, "export "));
  else if (kind) globals.push(statement.replace(/^(export )?declare /gm, isType ? "" : "declare "));
  if (exported && isType) stages.push(`export type ${name} = globalThis.${name};`);
}
const header =
  "// The globals and the stages of a workflow script. `workflows init` copies this file; copy it again after an upgrade.";
const text = execFileSync("biome", ["format", "--stdin-file-path", "script.d.ts"], {
  input: [
    header,
    "// biome-ignore-all lint/correctness/noUnusedVariables: they are global\n// biome-ignore-all lint/suspicious/noExplicitAny: only a script knows its shapes",
    ...globals,
    `declare module "workflows:stages" {\n${stages.join("\n")}\n}`,
  ].join("\n\n"),
  encoding: "utf8",
});

if (process.argv.includes("--write")) writeFileSync(saved, text);
else if (text !== readFileSync(saved, "utf8")) {
  console.error("The types of scripts have changed. If that is meant and breaks no user, run: pnpm update-api");
  process.exitCode = 1;
}
