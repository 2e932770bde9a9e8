import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tempDir } from "../support/temp.ts";
import { outsideEnv } from "./support.ts";

/** npm 12 refuses Git URLs and install scripts by default, and npm 11 allows both. */
export const NPM_VERSIONS = ["11.13.0", "12.2.3"];

/** An environment whose `npm` has that version, and whose global installs go to `prefix`. */
export function withNpm(version) {
  const [home, prefix] = [tempDir({ "bin/.keep": "" }), tempDir({ "lib/.keep": "" })];
  const env = outsideEnv();
  execFileSync("npm", ["install", "--prefix", home, "--ignore-scripts", `npm@${version}`], { env, stdio: "pipe" });
  symlinkSync(join(home, "node_modules/npm/bin/npm-cli.js"), join(home, "bin/npm"));
  return { prefix, env: { ...env, PATH: join(home, "bin") + delimiter + env.PATH, npm_config_prefix: prefix } };
}
