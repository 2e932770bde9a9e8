import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

// An `@ts-expect-error` on a line that compiles is an error too.
test("the examples compile, and each mistake in types/mistakes.ts does not", () => {
  const { status, stdout } = spawnSync(at("../../../../node_modules/.bin/tsc"), ["-p", at("types")], {
    encoding: "utf8",
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
