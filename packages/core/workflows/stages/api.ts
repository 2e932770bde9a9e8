export type * from "../../src/base/script-api/index.ts";
