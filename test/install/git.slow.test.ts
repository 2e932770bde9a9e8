import { once } from "node:events";
import { createReadStream, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { PI_GENERATIONS, piScript, startPi } from "../support/pi-binary.ts";
import { shipHandler } from "../support/ship-script.ts";
import { git, tempDir } from "../support/temp.ts";
import { intoProject } from "./git-commands.ts";
import { NPM_VERSIONS, withNpm } from "./npm.ts";

import { copyOfRepository, expectShipped, expectWorkingCommand, newUser, outsideEnv, ROOT, run } from "./support.ts";

/**
 * npm resolves every dev dependency of a Git install, and downloads them too unless Pi asks it not to. Our linters and
 * test tools would be most of that work, so the copy keeps only what builds.
 */
function copyForInstall() {
  const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const { tsup, typescript, ...unused } = manifest.devDependencies;
  // npm could not install one such as `workspace:^` or `catalog:`.
  for (const [name, range] of Object.entries(unused)) expect(range, name).toMatch(/^[\^~]?\d/);
  return copyOfRepository({ "package.json": JSON.stringify({ ...manifest, devDependencies: { tsup, typescript } }) });
}

/** Git's "dumb" protocol needs only the files. It asks for each loose object by itself, so they are packed. */
async function serve(repository) {
  git(repository, "repack", "-adq");
  git(repository, "update-server-info");
  const server = createServer((request, response) => {
    const file = new URL(request.url, "http://127.0.0.1").pathname.replace(/^\/owner\/workflows/, "");
    createReadStream(join(repository, ".git", file))
      .on("error", () => response.writeHead(404).end())
      .pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/owner/workflows`;
}

// npm installs the dependencies in its clone too, which a loaded machine makes very slow.
test("the newest npm's install of the repository's Git URL ships", { timeout: 1_200_000 }, async () => {
  const cwd = tempDir({ "package.json": "{}" });
  const env = { ...withNpm(NPM_VERSIONS.at(-1)).env, SOURCE: `git+${pathToFileURL(copyForInstall())}` };
  await run(["sh", "-ec", intoProject()], { cwd, env });

  await expectWorkingCommand([join(cwd, "node_modules/.bin/workflows")], await newUser());
});

test("a global install straight from Git, which npm would leave incomplete, is refused with the way round", async () => {
  const options = { cwd: copyOfRepository(), env: outsideEnv({ npm_config_global: "true" }) };
  await expect(run([process.execPath, "scripts/prepare.js"], options)).rejects.toThrow("npm pack --allow-git=all");
});

test("pi install of the repository's Git URL gives both generations of Pi a tool that ships", async () => {
  const ship = shipHandler();
  const inRun = (request) => request.userTexts[0] !== "Ship the plan.";
  const handler = (request) => {
    if (inRun(request)) return ship(request);
    const call = { name: "workflow", input: { name: "ship", args: { item: "plan.md" } } };
    return request.lastToolResults.length === 0 ? { tools: [call] } : { text: "Done." };
  };
  const settings = { defaultProvider: "anthropic", defaultModel: "claude-opus-4-5" };
  const { env, server } = await newUser({ handler, settings });
  const source = await serve(copyForInstall());
  const { PI_OFFLINE: _, ...online } = env;
  await run([process.execPath, piScript("new"), "install", source], { cwd: tempDir(), env: online });

  for (const generation of PI_GENERATIONS) {
    const { cwd } = await newUser();
    const pi = await startPi(generation, { cwd, agentDir: env.PI_CODING_AGENT_DIR, env: { ...env, NODE_PATH: "" } });
    await pi.turn("Ship the plan.");

    expect(server.requests.at(-1).lastToolResults[0].text).toContain("shipped Add a greeting in 2 rounds");
    expectShipped({ cwd });
    expect((await pi.send("get_commands")).commands.map(({ name }) => name)).toContain("skill:write-workflow");
    expect(pi.stderr()).toBe("");
  }
  const offered = server.requests.filter(inRun).flatMap(({ body }) => body.tools.map(({ name }) => name));
  expect(offered).toContain("bash");
  expect(offered).not.toContain("workflow");
});

test.each(PI_GENERATIONS)("pi install of a built checkout loads in %s Pi", async (generation) => {
  const { cwd, env } = await newUser();
  await run([process.execPath, piScript(generation), "install", ROOT], { cwd, env });
  const pi = await startPi(generation, { cwd, agentDir: env.PI_CODING_AGENT_DIR, env });

  const names = (await pi.send("get_commands")).commands.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["workflow", "skill:write-workflow"]));
  expect(pi.stderr()).toBe("");
});
