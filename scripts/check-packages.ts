// Packs each built package as a release would, and checks the tarball with publint and Are the Types Wrong.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readPackages } from "./lib/manifests.ts";

const scratch = mkdtempSync(join(tmpdir(), "workflows-packages-"));

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

try {
  for (const { folder, manifest } of readPackages(process.argv[2])) {
    const exports = JSON.parse(JSON.stringify(manifest.exports), (key, value) =>
      key === "@workflows/source" ? undefined : value,
    );
    if (!isDeepStrictEqual(exports, manifest.publishConfig.exports)) {
      fail(`${manifest.name}: publishConfig.exports must equal exports without the @workflows/source condition`);
    }
    const tarball = join(scratch, "package.tgz");
    execFileSync("pnpm", ["pack", "--out", tarball], { cwd: folder, stdio: "pipe" });
    for (const [program = "", ...flags] of [
      ["publint", "--strict"],
      ["attw", "--profile", "esm-only", "--no-definitely-typed"],
    ]) {
      const { status, stdout, stderr, error } = spawnSync(program, [tarball, ...flags], { encoding: "utf8" });
      if (status !== 0) fail(`${manifest.name}: ${program} failed\n${error?.message ?? stdout + stderr}`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
