// Fails when a package imports against the direction below, or a folder of core against its layers, when Pi
// is imported outside its folder, or on a cycle of files or of folders. Types count too.
import { globSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const MAY_IMPORT: Record<string, string[]> = {
  store: [],
  sandbox: [],
  git: [],
  core: ["store", "sandbox", "git"],
  optimize: ["core"],
  cli: ["core", "optimize"],
  // It starts the command as a child process, so that no native code loads into Pi.
  "pi-extension": [],
};

/** A folder of `core/src` imports only from the rows below its own. */
const LAYERS = [
  ["queue", "testing", "demo"],
  ["runs"],
  ["changes"],
  ["redo", "inspect"],
  ["script", "flow"],
  ["calls", "backends"],
  ["sessions", "workspace"],
  ["engine"],
  ["catalog"],
  ["journal", "shell", "proof"],
  ["base"],
];

function layerProblem(file: string, target: string): string | undefined {
  const [from, to] = [file, target].map((path) => /^packages\/core\/src\/([^/]+)/.exec(path)?.[1]);
  if (file.includes("/queue/replica/") && /\/queue\/(?!replica\/)/.test(target)) {
    return "the queue's replica may not import its jobs";
  }
  if (!from || !to || from === to || from === "index.ts") return undefined;
  const [own = -1, other = -1] = [from, to].map((folder) => LAYERS.findIndex((row) => row.includes(folder)));
  if (own < 0 || other < 0) return `${own < 0 ? from : to} is in no layer`;
  return own < other ? undefined : `${from} may not import ${to}`;
}

const IMPORT = /^(?:import|export)\s+(type\s)?(?:[^;"'`=()]*?\sfrom\s+)?"([^"]+)"|\bimport\(\s*"([^"]+)"\s*\)/gm;

const root = process.argv[2] ?? ".";
const problems: string[] = [];
const graph = new Map<string, string[]>();

const files = globSync("packages/*/src/**/*.{ts,tsx}", { cwd: root });
for (const file of files) {
  const name = file.split("/")[1] as string;
  const edges: string[] = [];
  graph.set(file, edges);
  for (const [, typeOnly, fixed, lazy] of readFileSync(join(root, file), "utf8").matchAll(IMPORT)) {
    const target = (fixed ?? lazy) as string;
    const sibling = /^@workflows\/([^/]+)/.exec(target)?.[1];
    const local = target.startsWith(".") ? join(dirname(file), target) : undefined;
    const refuse = (reason: string): number => problems.push(`${file} imports ${target}: ${reason}`);

    if (sibling && sibling !== name && !MAY_IMPORT[name]?.includes(sibling)) {
      // That one entry has no native code, and the build bundles it.
      const isPlain = typeOnly || target === "@workflows/core/tool";
      if (!(name === "pi-extension" && isPlain)) refuse(`${name} may not import ${sibling}`);
    }
    if (local && relative(`packages/${name}`, local).startsWith("..")) refuse("import another package by its name");
    const againstLayers = local && layerProblem(file, local);
    if (againstLayers) refuse(againstLayers);
    const insidePi = file.startsWith("packages/core/src/backends/pi/");
    if (/^@(earendil-works|mariozechner)\//.test(target) && !insidePi && name !== "pi-extension") {
      refuse("only core/src/backends/pi imports Pi");
    }
    if (local?.startsWith("packages/core/src/backends/pi/") && !insidePi && fixed && !typeOnly)
      refuse("load Pi with import()");
    if (!local) continue;
    if (fixed) edges.push(local);
    // An index only lists what its package or folder offers.
    const [from, to] = [`${dirname(file)}/`, `${dirname(local)}/`];
    if (from !== to && !file.endsWith("/index.ts")) graph.set(from, [...new Set([...(graph.get(from) ?? []), to])]);
  }
}

const visited = new Set<string>();
function findCycles(file: string, path: string[]): void {
  if (path.includes(file)) problems.push(`cycle: ${[...path.slice(path.indexOf(file)), file].join(" -> ")}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const next of graph.get(file) ?? []) findCycles(next, [...path, file]);
}
for (const file of graph.keys()) findCycles(file, []);

console.log(problems.join("\n") || `The imports of ${files.length} files go one way.`);
process.exitCode = problems.length > 0 ? 1 : 0;
