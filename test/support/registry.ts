// A loopback npm registry that holds our packages as `pnpm pack` makes them, so these tests need `pnpm build` first.
import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempDir } from "./temp.ts";

const PACKAGES = join(import.meta.dirname, "../../packages");
const run = promisify(execFile);

async function pack(folder) {
  const out = tempDir();
  await run("pnpm", ["pack", "--pack-destination", out], { cwd: join(PACKAGES, folder) });
  const path = join(out, readdirSync(out)[0]);
  const { stdout } = await run("tar", ["-xzOf", path, "package/package.json"]);
  return { manifest: JSON.parse(stdout), tarball: readFileSync(path) };
}

/**
 * With `env` added to its environment, npm takes `@workflows/*` from here and all else from its usual registry. It also
 * gets a new cache, so that `npx` finds no older build, and `prefix` for global installs. `requests` lists the paths.
 */
export async function startRegistry() {
  const packed = await Promise.all(readdirSync(PACKAGES).map(pack));
  const files = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url);
    requests.push(path);
    response.writeHead(files.has(path) ? 200 : 404).end(files.get(path) ?? "{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  for (const { manifest, tarball } of packed) {
    const { name, version } = manifest;
    const path = `/${name}/-/${version}.tgz`;
    const dist = { tarball: url + path, integrity: `sha512-${hash("sha512", tarball, "base64")}` };
    const versions = { [version]: { ...manifest, dist } };
    files.set(path, tarball).set(`/${name}`, JSON.stringify({ name, versions, "dist-tags": { latest: version } }));
  }

  const { stdout: usual } = await run("npm", ["config", "get", "registry"], { cwd: tempDir() });
  // A scope's registry goes in a file, because a shell drops a variable whose name has an @ in it.
  const home = tempDir({ npmrc: `@workflows:registry=${url}/\n`, "prefix/lib/.keep": "" });
  const prefix = join(home, "prefix");
  return {
    url,
    prefix,
    requests,
    env: {
      npm_config_registry: usual.trim(),
      npm_config_globalconfig: join(home, "npmrc"),
      npm_config_cache: join(home, "cache"),
      npm_config_prefix: prefix,
      npm_config_noproxy: "127.0.0.1",
      npm_config_audit: "false",
      npm_config_fund: "false",
      npm_config_update_notifier: "false",
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
