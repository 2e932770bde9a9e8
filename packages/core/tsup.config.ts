import { startUpLibrary } from "../../tsup.base.ts";

export default startUpLibrary({ index: "src/index.ts", flow: "src/flow/index.ts", testing: "src/testing/index.ts" });
