import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PI_GENERATIONS, piScript } from "../../../../test/support/pi-binary.ts";
import { startRegistry } from "../../../../test/support/registry.ts";
import { PACKAGE, project } from "./real-pi.ts";

let registry: Awaited<ReturnType<typeof startRegistry>>;
beforeAll(async () => {
  registry = await startRegistry();
});
afterAll(() => registry.close());

describe.each(PI_GENERATIONS)("pi install in %s Pi", (generation) => {
  test.each([
    ["the package's folder", PACKAGE],
    ["the packed package", "npm:@workflows/pi-extension"],
  ])("of %s gives a working tool, the commands and the skill", async (_what, source) => {
    const { open, callTool, cwd, terminal } = await project(generation, {
      ".workflows/workflows/greet.js": 'return await agent("Greet.");',
    });
    const { PI_OFFLINE: _, ...env } = { ...terminal.env, ...registry.env };
    await promisify(execFile)(process.execPath, [piScript(generation), "install", source], { cwd, env });

    const pi = await open({ extensions: [], env: registry.env });
    expect((await callTool(pi, { name: "greet" }, [{ text: "good morning" }])).text).toMatch(/finished\ngood morning$/);
    const names = (await pi.send("get_commands")).commands.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["workflow", "wf", "skill:write-workflow"]));
    expect(pi.stderr()).toBe("");
  });
});
