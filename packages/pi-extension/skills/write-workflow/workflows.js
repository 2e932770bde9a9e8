// `pi install` puts no command on PATH, so the skill runs the one that came with this package.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { findCli } from "../../dist/locate.js";

process.argv[1] = findCli();
if (process.argv[2] === "--api") {
  const core = dirname(createRequire(process.argv[1]).resolve("@workflows/core/package.json"));
  console.log(`scripts: ${join(core, "starter", "script.d.ts")}`);
  console.log(`typed workflows: ${join(core, "workflows", "create", "api.md")}`);
} else await import(pathToFileURL(process.argv[1]).href);
