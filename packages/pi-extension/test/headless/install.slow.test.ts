import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { registryWithSharedCache, run } from "../../../../test/install/support.ts";
import { piScript } from "../../../../test/support/pi-binary.ts";
import { project } from "./real-pi.ts";

test("pi install of the packed package gives both generations a working tool, the commands and the skill", async () => {
  const registry = await registryWithSharedCache();
  onTestFinished(() => registry.close());

  /** Gives Pi's folder. */
  async function expectInstalls(generation, source) {
    const { open, callTool, cwd, home, terminal } = await project(generation, {
      ".workflows/workflows/greet.js": 'return await agent("Greet.");',
    });
    const { PI_OFFLINE: _, ...env } = { ...terminal.env, ...registry.env };
    await run([process.execPath, piScript(generation), "install", source], { cwd, env });

    const pi = await open({ extensions: [], env: registry.env });
    expect((await callTool(pi, { name: "greet" }, [{ text: "good morning" }])).text).toMatch(/finished\ngood morning$/);
    const names = (await pi.send("get_commands")).commands.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["workflow", "wf", "skill:write-workflow"]));
    expect(pi.stderr()).toBe("");
    return home;
  }

  const home = await expectInstalls("new", "npm:@workflows/pi-extension");
  // The old Pi would unpack the same 200 MB with `npm install --global`, which test/install covers.
  await expectInstalls("old", join(home, "npm/node_modules/@workflows/pi-extension"));
});
