import type { KnipConfig } from "knip";
import { ROOT, readManifest } from "./scripts/lib/manifests.ts";

export default {
  ignoreBinaries: ["diff", "flock", "ldd", "script"],
  workspaces: {
    ".": {
      entry: ["bench/*.ts", "bench/tokens/main.ts", "examples/**/*.{js,mjs,ts}"],
      // The benchmark installs what these import, outside the workspace.
      ignore: ["bench/peers/**"],
      ignoreDependencies: [
        // Pi provides it to the guided example.
        "@mariozechner/pi-coding-agent",
        // For an install from Git. scripts/root-dependencies.ts checks these against the packages. The tests import two.
        ...Object.keys(readManifest(ROOT).dependencies ?? {}).filter((name) => !/better-sqlite3$|^yaml$/.test(name)),
        // scripts/check-packages.ts starts these.
        "@arethetypeswrong/cli",
        "publint",
        // The tests of ship install these as a project's hooks.
        "@commitlint/cli",
        "@commitlint/config-conventional",
        "husky",
        "lint-staged",
      ],
    },
    "packages/*": { entry: ["bench/*.ts"] },
    "packages/cli": { entry: ["src/browser/{app,report}.ts"] },
    "packages/core": {
      entry: [
        "starter/*.js",
        "workflows/*.ts",
        "workflows/stages/index.ts",
        "src/base/script-api/index.ts",
        "src/shell/confine/server.ts",
        "test/flow/types/*.ts",
      ],
      // The sandbox provides "workflows:stages".
      ignoreDependencies: ["workflows"],
    },
    "packages/optimize": { entry: ["bench/*.ts", "src/{workflow,eval}/main.ts"] },
    "packages/pi-extension": {
      entry: ["src/extension.ts", "skills/*/*.js"],
      // Started as a child process.
      ignoreDependencies: ["@workflows/cli"],
    },
    "packages/sandbox": {
      entry: ["bench/*.ts"],
      // Loaded through createRequire.
      ignoreDependencies: ["@jitl/quickjs-wasmfile-release-sync"],
    },
  },
} satisfies KnipConfig;
