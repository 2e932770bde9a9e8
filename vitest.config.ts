import { defineConfig } from "vitest/config";

const exclude = ["**/node_modules/**", "**/dist/**"];

export default defineConfig({
  // Tests import sibling packages from source, so only those that start the command need a build.
  ssr: { resolve: { conditions: ["@workflows/source", "node", "import"] } },
  test: {
    setupFiles: ["test/support/isolate.ts"],
    // A time limit is here to end a hang. It is no measure of speed, so it is generous.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait for other processes, so two files at a time leave two cores partly idle.
    maxWorkers: 3,
    projects: [
      { extends: true, test: { name: "quick", include: ["**/*.test.ts"], exclude: [...exclude, "**/*.slow.test.ts"] } },
      {
        extends: true,
        test: {
          name: "slow",
          include: ["**/*.slow.test.ts"],
          exclude,
          testTimeout: 600_000,
          globalSetup: ["test/support/confinement-setup.ts"],
        },
      },
    ],
  },
});
