import { join } from "node:path";
import { bundleScript } from "./bundle-script.ts";

await bundleScript(join(import.meta.dirname, ".."));
