// What a workflow's file can import with nothing installed. Pi loads this too, so it must not reach native code.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import * as typebox from "typebox";
import * as compile from "typebox/compile";
import * as format from "typebox/format";
import * as schema from "typebox/schema";
import * as value from "typebox/value";
import type { WorkflowNode } from "../build/types.ts";
import * as flow from "../index.ts";

const OWN: Record<string, unknown> = {
  "@workflows/core/flow": flow,
  "@kimchi-dev/kimchi-workflows": flow,
  "@kimchi-dev/kimchi-workflows/flow": flow,
  typebox,
  "typebox/compile": compile,
  "typebox/format": format,
  "typebox/schema": schema,
  "typebox/value": value,
};

const PI_PACKAGE = /^@(?:earendil-works|mariozechner)\/(pi-(?:coding-agent|tui|ai|agent-core)(?:\/.+)?)$/;

/** Runs the file's code, and gives the workflow that it exports, if any. `file` is a real path. */
export async function evaluateWorkflow(file: string): Promise<WorkflowNode | undefined> {
  // Pi takes long to load, so its packages are looked for only when a file asks for one.
  const virtualModules = new Proxy(OWN, {
    has: (own, name: string) => Object.hasOwn(own, name) || piFile(name, file) !== undefined,
    get: (own, name: string) => own[name] ?? createRequire(import.meta.url)(piFile(name, file) as string),
  });
  // jiti's cache would be a folder in the project, or one that all users of the machine share.
  const jiti = createJiti(file, { virtualModules, fsCache: false, moduleCache: false, tryNative: false });
  const exported = await jiti.import<Record<string, WorkflowNode | undefined>>(file);
  return [exported.default, exported.workflow].find((one) => one?.kind === "workflow");
}

/** Where our copy of one of Pi's packages is, unless the project has its own. */
function piFile(name: string, importer: string): string | undefined {
  const [, part] = PI_PACKAGE.exec(name) ?? [];
  const resolve = (id: string, from: string): string | undefined =>
    createJiti(from, { fsCache: false }).esmResolve(id, { try: true });
  if (!part || resolve(name, importer)) return undefined;
  const found = resolve(
    `@earendil-works/${part}`,
    fileURLToPath(import.meta.resolve("@earendil-works/pi-coding-agent")),
  );
  return found && fileURLToPath(found);
}
