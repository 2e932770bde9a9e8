// Compares each package's public surface, as built, with the reports in its api folder. With --write it updates them.
// A library's reports are API Extractor's, one for each entry point. The command's report is its help.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { type Manifest, ROOT, readPackages } from "./lib/manifests.ts";

const { values, positionals } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const root = positionals[0] ?? ROOT;
const scratch = mkdtempSync(join(tmpdir(), "workflows-api-"));

function reportLibrary(folder: string, { exports }: Manifest, out: string): void {
  const entries = Object.entries(exports).flatMap(([subpath, target]) =>
    typeof target === "object" && target.types
      ? { name: subpath === "." ? "index" : basename(subpath), types: join(folder, target.types) }
      : [],
  );
  const files = entries.map(({ types }) => types);
  const compilerOptions = { target: "esnext", module: "nodenext", strict: true, skipLibCheck: true };
  let compilerState: CompilerState | undefined;
  for (const { name, types } of entries) {
    const config = ExtractorConfig.prepare({
      packageJsonFullPath: join(folder, "package.json"),
      configObjectFullPath: undefined,
      configObject: {
        projectFolder: folder,
        mainEntryPointFilePath: types,
        newlineKind: "lf",
        compiler: { overrideTsconfig: { compilerOptions, files } },
        // A type that is reached only through another is as public as that one.
        apiReport: {
          enabled: true,
          includeForgottenExports: true,
          reportFileName: name,
          reportFolder: out,
          reportTempFolder: scratch,
        },
      },
    });
    compilerState ??= CompilerState.create(config);
    Extractor.invoke(config, {
      compilerState,
      localBuild: true,
      messageCallback(message) {
        message.handled = message.logLevel !== "error";
      },
    });
  }
}

function reportCommand(script: string, out: string): void {
  const env = { ...process.env, XDG_STATE_HOME: scratch, PI_CODING_AGENT_DIR: scratch, NO_COLOR: "1" };
  const print = (...argv: string[]): string =>
    execFileSync(process.execPath, argv, { cwd: scratch, env, encoding: "utf8" });
  const found = (text: string, pattern: RegExp): string[] => text.match(pattern) ?? [];
  const commands = found(print(script, "--help"), /(?<=^ {2})[a-z][\w-]*/gm);
  const workflows = found(print(script), /^[\w-]+(?=:)/gm);
  // The descriptions of the flags are left out, since those may change freely.
  const usages = [...new Set([...commands, ...workflows])]
    .sort()
    .flatMap((name) => found(print(script, name, "--help"), /^usage: .*|^ {2}--\S+( <[^>]+>)?/gm));
  writeFileSync(join(out, "command.api.md"), `## The workflows command\n\n\`\`\`text\n${usages.join("\n")}\n\`\`\`\n`);
}

function differs(saved: string, built: string): boolean {
  try {
    execFileSync("diff", ["-ruN", saved, built], { cwd: root, stdio: "inherit" });
    return false;
  } catch {
    return true;
  }
}

try {
  for (const { folder, manifest } of readPackages(root)) {
    const saved = join(folder, "api");
    const out = values.write ? saved : join(scratch, basename(folder));
    rmSync(out, { recursive: true, force: true });
    mkdirSync(out);
    reportLibrary(folder, manifest, out);
    if (manifest.bin) reportCommand(join(folder, manifest.bin.workflows), out);
    if (!values.write && differs(relative(root, saved), out)) {
      console.error(
        `The API of ${manifest.name} has changed. If that is meant and breaks no user, run: pnpm update-api`,
      );
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
