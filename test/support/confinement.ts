import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** Two test files can start at once, so they take turns. Without root on Debian, a confined run names what is missing. */
export function installConfinement() {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  const found = "command -v bwrap && command -v socat && command -v rg";
  const install = "apt-get update -qq && apt-get -o DPkg::Lock::Timeout=300 install -qq --yes bubblewrap socat ripgrep";
  const { status, stderr } = spawnSync(
    "flock",
    ["/run/lock/workflows-chromium.lock", "sh", "-c", `{ ${found}; } || { ${install}; }`],
    { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" }, encoding: "utf8", timeout: 600_000 },
  );
  if (status !== 0) throw new Error(`apt-get could not install bubblewrap, socat and ripgrep\n${stderr}`);
}

/** A server on the machine's loopback that answers each path of `files`. `requests` lists the paths. */
export async function loopbackServer(files = { "/": "reached" }) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(url in files ? 200 : 404).end(files[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { host: `127.0.0.1:${server.address().port}`, requests, files };
}
