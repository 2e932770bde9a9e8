import { startUpLibrary } from "../../tsup.base.ts";

export default startUpLibrary({ index: "src/index.ts" });
