// On macOS, Go has the system's `trustd` verify certificates, so without it no module can be fetched. That service makes
// requests of its own, which pass no proxy, so only a project that needs it gets it.
import fs, { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** `folder` keeps the answer for a resume, since an agent may have written to the project by then. */
export function needsTrustd(project: string, folder: string, platform: NodeJS.Platform = process.platform): boolean {
  if (platform !== "darwin") return false;
  const saved = join(folder, "trustd");
  if (!existsSync(saved)) writeFileSync(saved, String(hasGoModule(project)));
  return readFileSync(saved, "utf8") === "true";
}

function hasGoModule(cwd: string): boolean {
  return fs.globSync("{,*/,*/*/}go.{mod,work}", { cwd }).some((path) => !path.includes("node_modules/"));
}
