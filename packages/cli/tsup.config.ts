import { startUpLibrary } from "../../tsup.base.ts";

export default startUpLibrary({ bin: "src/bin.ts" }, ["src/process.ts", "src/commands/run.ts"]);
