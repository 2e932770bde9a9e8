import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { PI_GENERATIONS } from "../../../../test/support/pi-binary.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { builtPackage, call, extensionSource, noticed, piPackage, project, ROOT } from "./real-pi.ts";

const one = (id, command = "go") => [{ id, steps: [{ id: "only", command }] }];
const npm = (cwd, ...args) => promisify(execFile)("npm", [...args, "--cache", tempDir()], { cwd });
const workflowerPackage = (line) => ({
  "package.json": `{ "type": "module", "pi": { "extensions": ["./index.js"] }, "dependencies": { ${line} } }`,
  "index.js": `import setupWorkflower, { registerWorkflow } from "@supierior/workflower";
      registerWorkflow(${JSON.stringify(one("aliased")[0])});
      export default (pi) => setupWorkflower(pi, { packageUrl: import.meta.url });`,
});

/** A package written for the other name, installed by npm with the line from the docs, from a loopback registry. */
async function aliasedPackage() {
  const packed = tempDir();
  const tarball = join(packed, (await npm(packed, "pack", builtPackage())).stdout.trim());
  const { name, version } = JSON.parse(readFileSync(join(builtPackage(), "package.json"), "utf8"));
  const registry = createServer(({ url, headers }, response) => {
    const versions = { [version]: { name, version, dist: { tarball: `http://${headers.host}/ours.tgz` } } };
    const listing = JSON.stringify({ name, versions, "dist-tags": { latest: version } });
    response.end(url === "/ours.tgz" ? readFileSync(tarball) : listing);
  });
  await once(registry.listen(0, "127.0.0.1"), "listening");
  const [line] = /"@supierior\/workflower": "npm:.*"/.exec(
    readFileSync(join(ROOT, "apps/docs/guide/install.md"), "utf8"),
  );
  const dir = tempDir(workflowerPackage(line));
  const url = `http://127.0.0.1:${registry.address().port}`;
  const quiet = ["--no-audit", "--no-update-notifier", "--noproxy", "127.0.0.1"];
  await npm(dir, "install", "--registry", url, ...quiet).finally(() => registry.close());
  return dir;
}

let aliased: string;
beforeAll(async () => {
  aliased = await aliasedPackage();
});

describe.each(PI_GENERATIONS)("%s Pi", (generation) => {
  test("the example plans, implements and reviews, and loops while the rating is low", async () => {
    const { server, open, json, steps, cwd } = await project(generation, [piPackage()]);
    const pi = await open();
    const rate = (value) => [call("workflower_state_set", { key: "review.rating", value }), { text: "rated" }];
    await pi.turn("I want a dark mode");
    await pi.turn("/wf:feature dark-mode");
    expect(server.requests[1].userTexts).toEqual(["I want a dark mode", expect.stringContaining("change none of it")]);

    server.push({ text: "built" }, ...rate(2), call("feature_route"));
    server.push({ text: "fixed" }, ...rate(5), call("feature_route"));
    await pi.turn("/next", 6);
    expect(steps().slice(2).join(" ")).toBe("implement review review route fix review review route route");
    expect(server.requests[6].lastUserText).toContain(
      join(cwd, ".workflower/workflows/dark-mode/0001-feature/review.md"),
    );
    expect(server.requests.at(-1).lastToolResults[0].text).toMatch(/^Accepted, with 5 of 5/);

    await pi.type("/next");
    await noticed(pi, /complete.*dark-mode/);
    expect(json("dark-mode/state.json").values["rework.count"].value).toBe(1);
    expect(json("dark-mode/0002-feature-rework/index.json").status).toBe("completed");
    expect((await pi.command("/wf resume dark-mode"))[0].message).toContain("it is completed");
    expect((await pi.command("/wf clean dark-mode"))[0].message).toBe("Removed garden dark-mode.");
  });

  test("the guide's package and a Workflower package work when npm links them to this clone", async () => {
    const guide = readFileSync(join(ROOT, "apps/docs/guide/guided.md"), "utf8");
    const [alias] = /"@supierior\/workflower": "file:.*"/.exec(guide);
    const example = (file) => readFileSync(join(ROOT, "examples/release-notes", file), "utf8");
    const notes = tempDir({
      "package.json": example("package.json").replace("../..", ROOT),
      "index.ts": example("index.ts"),
    });
    const ported = tempDir(workflowerPackage(alias.replace("/path/to/clone", ROOT)));
    for (const dir of [notes, ported]) await npm(dir, "install", "--offline", "--no-audit");
    const { open, steps } = await project(generation, [notes, ported]);
    const pi = await open();
    await pi.turn("/wf:notes v2 | aliased", 2);
    await pi.turn("/next");
    expect(steps()).toEqual(["collect", "write", "only"]);
    expect(readFileSync(join(ROOT, "packages/pi-extension/README.md"), "utf8")).toContain(example("index.ts"));
  });

  test("copies in any order, an aliased one too, share one set of commands, also after a reload", async () => {
    const registersOnly = (command) => `import { registerWorkflows } from "@workflows/pi-extension";
      export default (pi) => {
        registerWorkflows(${JSON.stringify(one("early", command))});
        pi.registerCommand("again", { handler: (_args, ctx) => ctx.reload() });
        pi.registerCommand("later", { handler: async () => registerWorkflows(${JSON.stringify(one("later"))}) });
      };`;
    const early = piPackage({ "index.ts": registersOnly("FIRST DRAFT") });
    const fragile = piPackage({ "index.ts": extensionSource([]) });
    const last = piPackage({ "index.ts": extensionSource(one("last")) });
    const { server, open } = await project(generation, [early, fragile, aliased, builtPackage(), last]);
    const pi = await open();
    const commands = async () =>
      (await pi.send("get_commands")).commands
        .map(({ name }) => name)
        .filter((name) => /^(wf|next)(:|$)/.test(name))
        .sort();
    await pi.type("/later");
    const expected = ["next", "wf", "wf:aliased", "wf:early", "wf:last", "wf:later"];
    expect(await commands()).toEqual(expected);
    await pi.turn("/wf:aliased g | early | last");

    writeFiles(early, { "index.ts": registersOnly("SECOND DRAFT") });
    await pi.type("/again");
    expect(await commands()).toEqual(expected);
    await pi.turn("/next");
    expect(server.requests.at(-1).userTexts).toEqual([expect.stringContaining("SECOND DRAFT")]);
    await pi.send("new_session");
    expect(await commands()).toEqual(expected);
    expect(pi.events.filter(({ type }) => type === "extension_error")).toEqual([]);
    expect(pi.stderr()).toBe("");

    // The first package to set up takes the commands with it when it then fails to load.
    writeFiles(fragile, { "index.ts": extensionSource([], 'throw new Error("typo");') });
    await pi.type("/again");
    expect(await commands()).toEqual(expected);
    await pi.turn("/wf:last h");
    expect(JSON.stringify(server.requests.at(-1).body)).toContain("workflower_handoff");
  });
});
