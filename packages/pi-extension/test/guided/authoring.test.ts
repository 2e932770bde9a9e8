import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { parseResume, parseStart, parseValue } from "../../src/guided/arguments.ts";
import { allowReplacements, findWorkflow } from "../../src/guided/catalog/registry.ts";
import { findPrivateSkill, readMarkdown, registerSkillFolders } from "../../src/guided/files/skills.ts";
import { renderLabel } from "../../src/guided/pi/display.ts";
import { keepingSavedDefaults } from "../../src/guided/pi/saved-settings.ts";
import { registerWorkflow, registerWorkflowerCommand, registerWorkflows } from "../../src/index.ts";

const step = { id: "a", command: "/a" };

describe("registration", () => {
  test("takes an equal definition again, and a different one only after a reload", () => {
    registerWorkflow({ id: "same", steps: [step] });
    registerWorkflow({ steps: [{ command: "/a", id: "a" }], model: undefined, id: "same" });
    const edited = { id: "same", steps: [step], autoNext: true };
    expect(() => registerWorkflows([{ id: "bystander", steps: [step] }, edited])).toThrow("already registered");
    expect(findWorkflow("bystander")).toBeUndefined();
    allowReplacements();
    registerWorkflow(edited);
    expect(findWorkflow("same").autoNext).toBe(true);
    expect(() => registerWorkflow({ id: "same", steps: [step] })).toThrow("already registered");
  });

  test.each([
    [{ id: "Feature" }, '"id"'],
    [{ id: "a:b" }, '"id"'],
    [{ steps: [] }, '"steps"'],
    [{ steps: [step, step] }, 'two steps have the id "a"'],
    [{ steps: [{ id: "a" }] }, 'step 0, "command"'],
    [{ steps: [{ ...step, outputs: ["../x"] }] }, '"outputs"'],
    [{ pollen: "/etc/x" }, '"pollen"'],
    [{ model: ["p/m", "sonnet"] }, "provider/model-id"],
    [{ thinkingLevel: "lots" }, "xhigh"],
    [{ autoNext: "false" }, "true or false"],
  ])("refuses %j", (change, message) => {
    expect(() => registerWorkflow({ id: "bad", steps: [step], ...change })).toThrow(message);
  });

  test("refuses a private command that clashes or has a slash", () => {
    const make = () => ({ name: "c", handler: () => ({ kind: "none" }) });
    registerWorkflowerCommand(make());
    registerWorkflowerCommand(make());
    expect(() => registerWorkflowerCommand({ name: "c", handler: () => 1 })).toThrow("already registered");
    expect(() => registerWorkflowerCommand({ ...make(), name: "/c" })).toThrow("no leading slash");
  });
});

test("private skills are found by name however they are saved, and a clash is named", () => {
  const add = (files) => {
    const dir = tempDir({ "package.json": '\uFEFF{ "pi": { "workflowerSkills": ["s", "absent"] } }', ...files });
    registerSkillFolders(pathToFileURL(join(dir, "dist/index.js")).href);
  };
  add({
    "s/x/SKILL.md": '\uFEFF\r\n--- \r\nname: "quoted" # why\r\n---\r\n\r\nOne\r\n---\r\nTwo\r\n',
    "s/deep/bare/SKILL.md": "name: not frontmatter",
  });
  expect(readMarkdown(findPrivateSkill("quoted")).body).toBe("One\n---\nTwo");
  expect(readMarkdown(findPrivateSkill("bare")).body).toBe("name: not frontmatter");
  expect(findPrivateSkill("x")).toBeUndefined();
  add({ "s/bare/SKILL.md": "Another" });
  expect(() => findPrivateSkill("bare")).toThrow(/deep\/bare.* and /);
});

test("arguments", () => {
  expect(parseStart("w", " g|a |\tb ")).toEqual({ gardenName: "g", queue: ["a", "b"] });
  expect(parseStart("w", "| a")).toEqual({ queue: ["a"] });
  for (const args of ["g |", "g || a", "g | a h", "g | /wf:a"])
    expect(() => parseStart("w", args)).toThrow("one workflow id");
  expect(() => parseStart("w", "my garden")).toThrow("one word");
  expect(parseResume("g  --step  write it")).toEqual({ gardenName: "g", step: "write it" });
  for (const args of ["", "g h", "g --step", "--step 1", "g --step=1"])
    expect(() => parseResume(args)).toThrow("Usage");
  for (const json of ["word", "“curly”", "'single'"]) expect(() => parseValue(json)).toThrow("double quotes");
});

test("a label fits its width and carries no escape", () => {
  const render = (label, width) => renderLabel({ details: { label } }, {}, { fg: (_, text) => text }).render(width);
  expect(render("Step: \x1b[2J", 80)).toEqual([" Step: \\u001b[2J"]);
  expect(render("Step: 計画を立てる", 12)).toEqual([" Step: 計画…"]);
});

test("undoing Pi's saved defaults keeps other changes, the file's mode and a link to it", async () => {
  const [home, real] = [tempDir(), join(tempDir(), "dotfile")];
  writeFileSync(real, '{ "defaultModel": "mine" }', { mode: 0o600 });
  symlinkSync(real, join(home, "settings.json"));
  vi.stubEnv("PI_CODING_AGENT_DIR", home);
  const changed = { defaultModel: "step", defaultThinkingLevel: "high", theme: "light" };
  await keepingSavedDefaults(async () => writeFileSync(real, JSON.stringify(changed)));
  vi.unstubAllEnvs();
  expect(JSON.parse(readFileSync(real, "utf8"))).toEqual({ defaultModel: "mine", theme: "light" });
  expect(statSync(real).mode & 0o777).toBe(0o600);
  expect(lstatSync(join(home, "settings.json")).isSymbolicLink()).toBe(true);
});
