import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempRepo } from "../../../../test/support/temp.ts";
import { PACKAGE } from "./real-pi.ts";

const SKILL = join(PACKAGE, "skills/write-workflow");
const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8" });

function install(cwd, name) {
  mkdirSync(join(cwd, "node_modules/@workflows"), { recursive: true });
  symlinkSync(join(PACKAGE, "..", name), join(cwd, "node_modules/@workflows", name));
}

test("the skill's script passes its check and its test, by the skill's own commands", () => {
  const [script, check] = [...readFileSync(join(SKILL, "SKILL.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  const cwd = tempRepo({ ".workflows/workflows/repair.js": script[1], "repair.test.mjs": check[1] });
  install(cwd, "core");

  expect(node(cwd, join(SKILL, "workflows.js"), "check", "repair")).toBe("ok repair\n");
  expect(node(cwd, "--test-reporter=tap", "repair.test.mjs")).toContain("# pass 1");
  const references = node(cwd, join(SKILL, "workflows.js"), "--api").trim().split("\n");
  expect(references.map((line) => existsSync(line.split(": ")[1]))).toEqual([true, true]);
});

test("a custom host gets the factory from the root and from /host, which import only Node", () => {
  const cwd = tempRepo({
    "host.mjs": `import { registerHooks } from "node:module";
      const bare = [];
      registerHooks({ resolve: (name, context, next) => (/^(node:|\\.)/.test(name) || bare.push(name), next(name, context)) });
      const root = await import("@workflows/pi-extension");
      const { piWorkflowsExtension } = await import("@workflows/pi-extension/host");
      const names = [];
      const nothing = () => {};
      piWorkflowsExtension({
        on: nothing, registerMessageRenderer: nothing, events: { emit: nothing, on: nothing },
        registerTool: ({ name }) => names.push(name), registerCommand: (name) => names.push("/" + name),
      });
      console.log(JSON.stringify({ bare, names, same: root.piWorkflowsExtension === piWorkflowsExtension }));`,
  });
  install(cwd, "pi-extension");

  expect(JSON.parse(node(cwd, "host.mjs"))).toEqual({
    bare: ["@workflows/pi-extension", "@workflows/pi-extension/host"],
    names: expect.arrayContaining(["workflow", "/workflow", "/wf"]),
    same: true,
  });
});
