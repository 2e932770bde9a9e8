// The real Pi SDK against the scripted loopback model, which answers at once.
import { join } from "node:path";
import { agentDir, startModelServer } from "../test/support/model-server.ts";
import { shipHandler } from "../test/support/ship-script.ts";
import { tempDir, tempRepo } from "../test/support/temp.ts";
import { type User, user } from "./contenders.ts";
import type { Times } from "./engine.ts";
import { interleave, measure, type Sample } from "./measure.ts";

const PI_PACKAGE = join(import.meta.dirname, "../packages/core/node_modules/@earendil-works/pi-coding-agent");

async function withModel<T>(handler: object, action: (env: Record<string, string>) => Promise<T>): Promise<T> {
  const server = await startModelServer(handler);
  try {
    return await action({ PI_CODING_AGENT_DIR: agentDir(server) });
  } finally {
    await server.close();
  }
}

export async function oneRoundShip(): Promise<Times> {
  const { default: manifest } = await import(join(PI_PACKAGE, "package.json"), { with: { type: "json" } });
  const args = [join(PI_PACKAGE, manifest.bin.pi), "--model", "anthropic/claude-opus-5-5", "-p", "Say hello"];
  return withModel(shipHandler({ answers: { verdict: "SHIP" } }), (env) =>
    interleave(5, {
      floor: async () => (await measure({ args, cwd: tempRepo(), env })).ms,
      workflows: async () => (await measure(user(tempRepo(), env).run("ship", "Add a greeting"))).ms,
    }),
  );
}

/** No request is answered before all have arrived, so the sessions really are open together. */
export function manySessions(count: number): Promise<Sample> {
  const all = Promise.withResolvers<object>();
  let arrived = 0;
  const handler = (): Promise<object> => {
    if (++arrived === count) all.resolve({ text: "ok" });
    return all.promise;
  };
  const cwd = tempDir({
    "many.js": `await parallel(Array.from({ length: ${count} }, (_, i) => () => agent("Job " + i)));`,
  });
  return withModel(handler, (env) => measure(user(cwd, env).run("many.js", `--concurrency=${count}`), true));
}

/** One turn in which the agent reads a 4 KB file `reads` times. */
export function longTurn(reads: number): Promise<Sample & Pick<User, "runsDir">> {
  const cwd = tempDir({ "long.js": `await agent("Read");`, "file.txt": "Sixteen letters\n".repeat(256) });
  const handler = ({ toolResults }: { toolResults: unknown[] }): object =>
    toolResults.length < reads ? { tools: [{ name: "read", input: { path: "file.txt" } }] } : { text: "ok" };
  return withModel(handler, async (env) => {
    const { run, runsDir } = user(cwd, env);
    return { ...(await measure(run("long.js"), true)), runsDir };
  });
}
