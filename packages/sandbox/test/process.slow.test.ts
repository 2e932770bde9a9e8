import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "tsup";
import { afterAll, beforeAll, expect, test } from "vitest";
import { open } from "./drive.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const outDir = mkdtempSync(join(root, "node_modules", ".bundle-"));
const bundle = pathToFileURL(join(outDir, "index.js"));
const program = (code) => ["--input-type=module", "-e", code.replaceAll("@workflows/sandbox", bundle.href)];
const node = (code, env = {}) =>
  promisify(execFile)(process.execPath, program(code), { env: { ...process.env, ...env } });
const IMPORT = `import { openSandbox, runScript } from "@workflows/sandbox";`;

// The harshest build that a user might make, since parts of the package travel as function source.
beforeAll(() =>
  build({
    entry: [join(root, "src/index.ts")],
    outDir,
    format: "esm",
    target: "node22",
    minify: true,
    keepNames: true,
    config: false,
    silent: true,
  }),
);
afterAll(() => rmSync(outDir, { recursive: true }));

test("the README's example prints what the README says", async () => {
  const [, code, output] = /```js\n(.*?)```\s+```text\n(.*?)```/s.exec(readFileSync(join(root, "README.md"), "utf8"));
  expect(await node(code)).toEqual({ stdout: output, stderr: "" });
});

test("Ctrl+C is heard during an endless loop, and the process then ends by itself", async () => {
  const child = spawn(
    process.execPath,
    program(`${IMPORT}
      const stop = new AbortController();
      process.on("SIGINT", () => stop.abort());
      process.on("worker", () => console.log("looping"));
      await runScript("for (;;);", { functions: {}, signal: stop.signal, limits: { computeMs: 1e9 } })
        .catch((error) => { process.exitCode = error.name === "AbortError" ? 130 : 1 });`),
  );
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
});

test("a bundle runs in a worker, which keeps no process alive while idle", async () => {
  const { stdout } = await node(`${IMPORT}
    process.on("worker", () => console.log("worker"));
    const prelude = "(host) => ({ host })";
    const sandbox = await openSandbox({ source: "for (let i = 0; i < 1e8; i++); await host.call('a')", filename: "a.js", prelude });
    console.log((await sandbox.start()).requests[0].name);`);
  expect(stdout).toBe("worker\na\n");
});

test("a bundle finds an unhandled failure", async () => {
  const { stdout } = await node(`${IMPORT}
    const functions = { ok() {}, bad() { throw 1 } };
    await runScript("(async () => { await bad() })(); await ok()", { functions }).catch((error) => console.log(error.code));`);
  expect(stdout).toBe("unhandled-failure\n");
});

test("dates are in UTC whatever the host's time zone", async () => {
  const source = `return [new Date(0).getHours(), +new Date(1970, 0, 1), Date.parse("1970-01-01T00:00"), String(new Date(0))]`;
  const { stdout } = await node(
    `${IMPORT} console.log(JSON.stringify(await runScript(process.env.SOURCE, { functions: {} })))`,
    {
      TZ: "Asia/Kolkata",
      SOURCE: source,
    },
  );
  expect(JSON.parse(stdout)).toEqual([0, 0, 0, "Thu Jan 01 1970 00:00:00 GMT+0000"]);
});

test("a script takes more outcomes of 64 MB than the host keeps", async () => {
  const sandbox = await open("let size = 0; for (let i = 0; i < 6; i++) size += (await sh()).length; return size");
  const json = JSON.stringify(`${"x".repeat(63)}\n`.repeat(2 ** 20));
  let step = await sandbox.start();
  while (!step.end) step = await sandbox.settle(step.requests[0].id, { json });
  expect(step.end).toEqual({ result: 6 * 2 ** 26, unawaited: [] });
});
