// A real Postgres on loopback. scripts/find-postgres installs one if the machine has none.
import { execFile, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { chmodSync, chownSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { tempDir } from "./temp.ts";

const run = promisify(execFile);
const FIND = fileURLToPath(new URL("../../scripts/find-postgres", import.meta.url));
/** Postgres refuses to run as root, so there it runs as nobody. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

export const PASSWORD = "correct-horse-battery";

/**
 * `database()` makes an empty database, and gives `{ url, sql, dump, load }`. `sql(text)` resolves to what psql prints.
 * `stop()` ends the server as a crash would, and `start()` brings it back on the same port.
 */
export async function startPostgres() {
  const dir = tempDir();
  const bin = (await run(FIND)).stdout.trim();
  const options = { ...USER, cwd: dir, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  writeFileSync(join(dir, "password"), PASSWORD);
  chmodSync(join(dir, "password"), 0o644);
  if (USER.uid) chownSync(dir, USER.uid, USER.gid);
  const init = ["--pgdata=data", "--username=tester", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8"];
  await run(join(bin, "initdb"), [...init, "--no-sync"], options);

  const port = await freePort();
  const urlOf = (name) => `postgres://tester:${PASSWORD}@127.0.0.1:${port}/${name}`;
  const sql = async (name, text) => (await run(join(bin, "psql"), ["-XAtc", text, urlOf(name)], options)).stdout.trim();
  let server = null;
  let databases = 0;

  async function start() {
    const settings = ["listen_addresses=127.0.0.1", `port=${port}`, "unix_socket_directories=", "fsync=off"];
    const args = ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])];
    server = spawn(join(bin, "postgres"), args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    server.stderr.on("data", (text) => {
      log += text;
    });
    while (!log.includes("ready to accept connections")) {
      if (server.exitCode !== null) throw new Error(`Postgres did not start: ${log}`);
      await sleep(20);
    }
  }

  async function stop() {
    if (server.kill("SIGQUIT")) await once(server, "exit");
  }

  async function database() {
    const name = `queue_${++databases}`;
    await sql("postgres", `create database ${name}`);
    const client = async (program, args, input) => {
      const running = run(join(bin, program), [...args, urlOf(name)], { ...options, maxBuffer: 2 ** 26 });
      running.child.stdin.end(input);
      return (await running).stdout;
    };
    return {
      url: urlOf(name),
      sql: (text) => sql(name, text),
      dump: () => client("pg_dump", ["--inserts", "--no-owner", "--no-privileges"]),
      load: (text) => client("psql", ["-Xq1", "--set=ON_ERROR_STOP=1", "--file=-"], text),
    };
  }

  /** Gives the server a certificate for `localhost` that it has signed itself, and resolves to its file. */
  async function useTls() {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "data/server.key"];
    await run("openssl", ["req", "-x509", ...key, "-subj", "/CN=localhost", "-out", "data/server.crt"], options);
    chmodSync(join(dir, "data/server.key"), 0o600);
    await sql("postgres", "alter system set ssl = on");
    await sql("postgres", "select pg_reload_conf()");
    while ((await sql("postgres", "show ssl")) !== "on") await sleep(20);
    return join(dir, "data/server.crt");
  }

  await start();
  return { start, stop, database, useTls };
}

/** It is below the ports that the system hands out, so that no other test gets it while the server is down. */
async function freePort() {
  const port = randomInt(20_000, 32_000);
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE") return freePort();
    throw error;
  }
  await new Promise((resolve) => probe.close(resolve));
  return port;
}
