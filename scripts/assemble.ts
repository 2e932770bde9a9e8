// Makes the repository installable as one package: it builds each of ours with its own build script, and lays it out in
// dist/node_modules as a registry install would. They find each other there, and all else in the root's dependencies.
import { execFileSync, execSync, type StdioOptions } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { type Ranges, ROOT, readManifest, readPackages } from "./lib/manifests.ts";

const modules = join(ROOT, "dist/node_modules");
const stage = join(ROOT, "dist/stage");
const QUIET: StdioOptions = ["ignore", "ignore", "inherit"];
/** Siblings come from the stage. Types and Pi's binaries serve only `tsc` and the tests. */
const NOT_FOR_BUILDING = /^@(workflows|types|mariozechner|earendil-works)\//;

const SOURCES = ["packages", "tsconfig.base.json", "tsup.base.ts"];
const stamp = join(modules, ".built-from");

if (existsSync(join(ROOT, "node_modules/.pnpm"))) {
  // In a working checkout, `pnpm build` does the building.
  emptyDist();
  symlinkSync("../../packages", join(modules, "@workflows"));
} else if (process.env.npm_config_global === "true" || process.env.npm_config_location === "global") {
  // npm hands --global to the install that it runs in its clone, and the two then overwrite each other's files.
  console.error("npm cannot install workflows globally straight from Git. Pack it first:");
  console.error("  npm pack --allow-git=all <the Git URL>\n  npm install --global ./workflows-*.tgz");
  process.exitCode = 1;
} else if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hashOfSources()) {
  // npm prepares a Git install twice, and the stamp spares it the second build.
  emptyDist();
  try {
    setUpStage();
    buildPackages();
    writeFileSync(stamp, hashOfSources());
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

function emptyDist(): void {
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  mkdirSync(modules, { recursive: true });
}

function hashOfSources(): string {
  const hash = createHash("sha256");
  const paths = globSync([...SOURCES, "packages/**", "package.json", "scripts/**"], { cwd: ROOT }).sort();
  for (const path of paths.filter((one) => statSync(join(ROOT, one)).isFile())) {
    hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest("hex");
}

function setUpStage(): void {
  for (const name of SOURCES) cpSync(join(ROOT, name), join(stage, name), { recursive: true });
  writeFileSync(join(stage, "package.json"), JSON.stringify({ type: "module", dependencies: buildTools() }));
  const flags = ["--prefix", stage, "--ignore-scripts", "--no-audit"];
  execFileSync("npm", ["install", ...flags, "--no-fund", "--loglevel=error"], { cwd: stage, stdio: QUIET });
  symlinkSync("../packages", join(stage, "node_modules/@workflows"));
}

/** `pi install` leaves out the dev dependencies. */
function buildTools(): Ranges {
  const { devDependencies = {} } = readManifest(ROOT);
  const wanted: [string, string][] = [
    // tsup loads TypeScript even when it writes no declarations.
    ...Object.entries(devDependencies).filter(([name]) => name === "tsup" || name === "typescript"),
    ...readPackages().flatMap(({ manifest }) =>
      Object.entries(manifest.devDependencies ?? {}).filter(([name]) => !manifest.peerDependencies?.[name]),
    ),
  ];
  return Object.fromEntries(wanted.filter(([name]) => !NOT_FOR_BUILDING.test(name)));
}

function buildPackages(): void {
  const env = { ...process.env, PATH: [join(stage, "node_modules/.bin"), process.env.PATH].join(delimiter) };
  for (const { folder, manifest } of readPackages(stage)) {
    // `tsc` writes only declarations, and nothing can import from this copy.
    const steps = manifest.scripts.build.split(" && ").filter((step) => step !== "tsc");
    execSync(steps.join(" && "), { cwd: folder, env, stdio: QUIET });
    const target = join(modules, manifest.name);
    for (const name of manifest.files) cpSync(join(folder, name), join(target, name), { recursive: true });
    writeFileSync(join(target, "package.json"), JSON.stringify({ ...manifest, ...manifest.publishConfig }, null, 2));
  }
}
