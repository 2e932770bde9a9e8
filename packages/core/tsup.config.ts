import { library } from "../../tsup.base.ts";

export default library({ index: "src/index.ts", flow: "src/flow/index.ts", testing: "src/testing/index.ts" });
