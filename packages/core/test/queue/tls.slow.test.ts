import { expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../../src/queue/jobs/database.ts";
import { postgres } from "./harness.ts";

test("sslmode means what it means to psql, and a refusal names its own remedy", async () => {
  const { url } = await postgres.database();
  /** Whether the connection is encrypted, or why there is none. */
  async function connect(query, host = "127.0.0.1") {
    const database = await Database.open(url.replace("127.0.0.1", host) + query).catch(({ message }) => message);
    if (typeof database === "string") return database;
    const [{ ssl }] = await database.query("select ssl from pg_stat_ssl where pid = pg_backend_pid()");
    await database.close();
    return ssl;
  }

  expect(await connect("?sslmode=prefer")).toBe(false);
  expect(await connect("?sslmode=require")).toMatch(/does not support SSL.*turn ssl on/);

  const authority = `sslrootcert=${encodeURIComponent(await postgres.useTls())}`;
  for (const mode of ["require", "prefer", "no-verify", `verify-ca&${authority}`]) {
    expect(await connect(`?sslmode=${mode}`), mode).toBe(true);
  }
  expect(await connect("?sslmode=disable")).toBe(false);
  expect(await connect(`?sslmode=verify-full&${authority}`, "localhost")).toBe(true);
  expect(await connect("?sslmode=verify-full", "localhost")).toMatch(/self.signed.*sslrootcert=<file>/);
  expect(await connect("?sslmode=verify-full&sslrootcert=absent")).toMatch(/absent.*check the files/);

  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("PGSSLMODE", "require");
  expect(await connect("")).toBe(true);
});
