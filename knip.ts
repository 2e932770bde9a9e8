import type { KnipConfig } from "knip";
import { ROOT, readManifest } from "./scripts/lib/manifests.ts";

export default {
  ignoreBinaries: ["diff", "flock", "script"],
  workspaces: {
    ".": {
      entry: ["bench/*.ts", "bench/peers/*.ts", "examples/**/*.{js,ts}"],
      ignoreDependencies: [
        // For an install from Git. scripts/root-dependencies.ts checks these against the packages.
        ...Object.keys(readManifest(ROOT).dependencies ?? {}),
        // scripts/check-packages.ts starts these.
        "@arethetypeswrong/cli",
        "publint",
      ],
    },
    "packages/*": { entry: ["bench/*.ts"] },
    "packages/core": { entry: ["{starter,workflows}/*.js", "test/flow/types/*.ts"] },
    "packages/optimize": { entry: ["bench/*.ts", "src/workflow/main.ts"] },
    "packages/pi-extension": {
      entry: ["src/extension.ts"],
      // The tests start its binary.
      ignoreDependencies: ["@earendil-works/pi-coding-agent"],
    },
    "packages/sandbox": {
      entry: ["bench/*.ts"],
      // Loaded through createRequire.
      ignoreDependencies: ["quickjs-emscripten"],
    },
  },
} satisfies KnipConfig;
