import { startUpLibrary } from "../../tsup.base.ts";

export default startUpLibrary({ bin: "src/bin.ts" });
