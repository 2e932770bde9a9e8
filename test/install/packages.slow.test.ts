import { globSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { tempDir } from "../support/temp.ts";
import {
  expectShipped,
  expectShips,
  expectWorkingCommand,
  newUser,
  outsideEnv,
  ROOT,
  registryWithSharedCache,
  run,
} from "./support.ts";

let registry: Awaited<ReturnType<typeof registryWithSharedCache>>;
beforeAll(async () => {
  registry = await registryWithSharedCache();
});
afterAll(() => registry.close());

test("npx @workflows/cli ships, from a registry", async () => {
  await expectShips(["npx", "--yes", "@workflows/cli"], await newUser({ env: registry.env }));
  expect(registry.requests).toContain("/@workflows/cli");
});

let installing: Promise<unknown> | undefined;

/** Once for the file, since an install unpacks 200 MB. A global one hoists nothing, so it hides no missing dependency. */
function installTarballs() {
  installing ??= (async () => {
    const tarballs = tempDir();
    await run(["pnpm", "--filter=./packages/*", "pack", "--pack-destination", tarballs], { cwd: ROOT });
    const files = globSync("*.tgz", { cwd: tarballs }).map((name) => join(tarballs, name));
    expect(files).toHaveLength(readdirSync(join(ROOT, "packages")).length);
    // npm asks for the siblings even when it has their tarballs. Here it finds none, as before they are published.
    const unpublished = [`--@workflows:registry=${registry.url}/empty/`, "--prefer-offline"];
    const before = registry.requests.length;
    await run(["npm", "install", "--global", ...unpublished, ...files], {
      cwd: tempDir(),
      env: outsideEnv(registry.env),
    });
    expect(registry.requests.slice(before).filter((path) => !path.startsWith("/empty/"))).toEqual([]);
  })();
  return installing;
}

test("npm install of the tarballs ships, with none of them published", async () => {
  await installTarballs();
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
  await installTarballs();
  await run(["npm", "install", "@types/node@22"], options);
  await run(["npm", "link", "@workflows/core"], options);
  await run([...tsc, "--init"], options);

  await run(tsc, options);
  await run([...tsc, "--noEmit", "--skipLibCheck", "false", "--types", "node"], options);
  await run([...tsc, "--noEmit", "--module", "preserve", "--moduleResolution", "bundler"], options);

  const user = await newUser();
  const { stdout } = await run([process.execPath, join(cwd, "main.js")], { cwd: user.cwd, env: user.env });
  expect(stdout).toBe("finished true\n");
  expectShipped(user);
});
