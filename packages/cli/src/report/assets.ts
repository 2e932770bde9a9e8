import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** The built style sheet and script of a page, which go into the page itself. */
export interface Assets {
  style: string;
  script: string;
  /** Everything is escaped. Should that ever fail, the browser still loads nothing, and runs only those two. */
  policy: string;
}

export function readAssets(page: "report" | "app"): Assets {
  const folder = join(createRequire(import.meta.url).resolve("@workflows/cli/package.json"), "../dist/browser");
  const [style = "", script = ""] = ["css", "js"].map((type) => readFileSync(join(folder, `${page}.${type}`), "utf8"));
  const only = (text: string): string => `'sha256-${hash("sha256", text, "base64")}'`;
  const policy = `default-src 'none'; style-src ${only(style)}; script-src ${only(script)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return { style, script, policy };
}
