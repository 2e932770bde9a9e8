import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { startPi } from "../../../../test/support/pi-binary.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";

export const ROOT = join(import.meta.dirname, "../../../..");
const PACKAGE = join(ROOT, "packages/pi-extension");
// Both generations of Pi know these.
export const [OPUS, HAIKU] = ["claude-opus-4-5", "claude-haiku-4-5"];

let built: string | undefined;

/** The package as it is published, built from today's source. */
export function builtPackage() {
  if (built) return built;
  const manifest = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
  const { name, version, type, pi, publishConfig } = manifest;
  built = tempDir({ "package.json": JSON.stringify({ name, version, type, pi, ...publishConfig }) });
  execFileSync(join(ROOT, "node_modules/.bin/tsup"), ["--silent", "--out-dir", join(built, "dist")], { cwd: PACKAGE });
  return built;
}

/** A Pi package with a copy of ours to itself. Without `files`, it is the example. */
export function piPackage(files) {
  const dir = tempDir();
  const pi = { extensions: ["./index.ts"], workflowerSkills: ["./skills"] };
  if (files) writeFiles(dir, { "package.json": JSON.stringify({ type: "module", pi }), ...files });
  else cpSync(join(ROOT, "examples/guided"), dir, { recursive: true, filter: (it) => !it.endsWith("node_modules") });
  cpSync(builtPackage(), join(dir, "node_modules/@workflows/pi-extension"), { recursive: true });
  return dir;
}

export function extensionSource(workflows, more = "") {
  return `import setup, * as wf from "@workflows/pi-extension";
    export default function (pi) {
      wf.registerWorkflows(${JSON.stringify(workflows)});
      setup(pi, { packageUrl: import.meta.url });
      ${more}
    }`;
}

/** A project, a scripted model, and `open`, which starts one more Pi on them. */
export async function project(generation, extensions, settings = {}) {
  const server = await startModelServer();
  onTestFinished(() => server.close());
  const home = agentDir(server, { defaultProvider: "anthropic", defaultModel: OPUS, ...settings });
  const cwd = tempDir();
  return {
    server,
    home,
    cwd,
    open: (args = []) => startPi(generation, { cwd, agentDir: home, extensions, args }),
    json: (path) => JSON.parse(readFileSync(join(cwd, ".workflower/workflows", path), "utf8")),
    /** All that a request shows the model of the conversation. */
    seen: (index = -1) => JSON.stringify(server.requests.at(index).body.messages),
    steps: () => server.requests.map(({ lastUserText }) => /^Step \d+: (.*)$/m.exec(lastUserText)?.[1] ?? lastUserText),
  };
}

export const call = (name, input = {}) => ({ tools: [{ name, input }] });
export const noticed = (pi, pattern) => pi.waitFor(() => pi.notices().find(({ message }) => pattern.test(message)));
export const labels = (pi) =>
  pi.events.flatMap(({ type, message }) => (type === "message_end" && message.details?.label) || []);
