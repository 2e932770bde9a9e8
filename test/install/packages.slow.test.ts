import { globSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startRegistry } from "../support/registry.ts";
import { tempDir } from "../support/temp.ts";
import { expectShipped, expectWorkingCommand, newUser, outsideEnv, ROOT, run } from "./support.ts";

let registry: Awaited<ReturnType<typeof startRegistry>>;
beforeAll(async () => {
  registry = await startRegistry();
});
afterAll(() => registry.close());

test("npx @workflows/cli ships, from a registry", async () => {
  await expectWorkingCommand(["npx", "--yes", "@workflows/cli"], await newUser({ env: registry.env }));
  expect(registry.requests).toContainEqual(expect.stringMatching(/^\/@workflows\/cli\/.*\.tgz$/));
});

test("npm install of the tarballs ships", async () => {
  const tarballs = tempDir();
  await run(["pnpm", "--filter=./packages/*", "pack", "--pack-destination", tarballs], { cwd: ROOT });
  const files = globSync("*.tgz", { cwd: tarballs }).map((name) => join(tarballs, name));
  expect(files).toHaveLength(readdirSync(join(ROOT, "packages")).length);
  const before = registry.requests.length;

  await run(["npm", "install", "--global", ...files], { cwd: tempDir(), env: outsideEnv(registry.env) });

  expect(registry.requests.slice(before)).toEqual([]);
  await expectWorkingCommand([join(registry.prefix, "bin/workflows")], await newUser());
});

const PROGRAM = `
import { type RunEvent, type RunOutcome, startRun } from "@workflows/core";
import { createStep } from "@workflows/core/flow";
import { scriptedModel } from "@workflows/core/testing";

const types = new Set<RunEvent["type"]>();
const outcome: RunOutcome = await startRun("ship", {
  args: { item: "Add a greeting" },
  onEvent: (event) => types.add(event.type),
});
console.log(outcome.status, types.has("run-started"));

// These fail to be errors if the types have decayed to any.
export function misuse(): void {
  // @ts-expect-error
  void outcome.noSuchField;
  // @ts-expect-error
  createStep({ name: 1 });
  // @ts-expect-error
  scriptedModel(1);
}
`;

test("a fresh TypeScript project that imports @workflows/core type-checks, and ships", async () => {
  const cwd = tempDir({ "package.json": '{ "type": "module" }', "main.ts": PROGRAM });
  const options = { cwd, env: outsideEnv(registry.env) };
  const tsc = [process.execPath, join(ROOT, "node_modules/typescript/bin/tsc")];
  await run(["npm", "install", "@workflows/core", "@types/node@22"], options);
  await run([...tsc, "--init"], options);

  await run(tsc, options);
  await run([...tsc, "--noEmit", "--skipLibCheck", "false", "--types", "node"], options);
  await run([...tsc, "--noEmit", "--module", "preserve", "--moduleResolution", "bundler"], options);

  const user = await newUser();
  const { stdout } = await run([process.execPath, join(cwd, "main.js")], { cwd: user.cwd, env: user.env });
  expect(stdout).toBe("finished true\n");
  expectShipped(user);
});
