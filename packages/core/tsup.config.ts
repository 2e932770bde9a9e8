import { startUpLibrary } from "../../tsup.base.ts";

export default startUpLibrary(
  {
    index: "src/index.ts",
    flow: "src/flow/index.ts",
    queue: "src/queue/index.ts",
    testing: "src/testing/index.ts",
    "launcher-program": "src/shell/launcher-program.ts",
  },
  ["src/index.ts"],
);
