// Runs once before the slow tests, since every run with agents confines their writes or warns that it cannot.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

/** Without root on Debian, a run names what is missing. */
export default function installConfinement() {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  const found = "command -v bwrap && command -v socat && command -v rg";
  const install = "apt-get update -qq && apt-get -o DPkg::Lock::Timeout=300 install -qq --yes bubblewrap socat ripgrep";
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const { status, stderr } = spawnSync("sh", ["-c", `{ ${found}; } || { ${install}; }`], { env, encoding: "utf8" });
  if (status !== 0) throw new Error(`apt-get could not install bubblewrap, socat and ripgrep\n${stderr}`);
}
