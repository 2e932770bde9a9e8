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

async function piTurn(): Promise<string[]> {
  const { default: manifest } = await import(join(PI_PACKAGE, "package.json"), { with: { type: "json" } });
  return [join(PI_PACKAGE, manifest.bin.pi), "--model", "anthropic/claude-opus-5-5", "-p", "Go"];
}

export async function oneRoundShip(): Promise<Times> {
  const args = await piTurn();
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

const LONG_TURN = { "long.js": `await agent("Go");`, "file.txt": "Sixteen letters\n".repeat(64) };

/** The agent reads a 1 KB file `reads` times, `perReply` times in each of its replies. The calls differ, or they would be a loop. */
function reader(reads: number, perReply: number): object {
  const read = (nth: number): object => ({ name: "read", input: { path: "file.txt", limit: 100 + nth } });
  return ({ toolResults: { length } }: { toolResults: unknown[] }): object =>
    length < reads ? { tools: Array.from({ length: perReply }, (_, index) => read(length + index)) } : { text: "ok" };
}

/** The number of requests is fixed, because each one carries the whole transcript. */
export function longTranscript(reads: number): Promise<Sample & Pick<User, "runsDir">> {
  return withModel(reader(reads, reads / 10), async (env) => {
    const { run, runsDir } = user(tempDir(LONG_TURN), env);
    return { ...(await measure(run("long.js"), true)), runsDir };
  });
}

export async function manyRequests(count: number): Promise<Times> {
  const args = await piTurn();
  const cwd = tempDir(LONG_TURN);
  return withModel(reader(count, 1), (env) =>
    interleave(3, {
      floor: async () => (await measure({ args, cwd, env })).ms,
      workflows: async () => (await measure(user(cwd, env).run("long.js"))).ms,
    }),
  );
}
