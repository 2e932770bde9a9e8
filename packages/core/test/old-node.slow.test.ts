import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";

/** Only a real one shows an import that it cannot link. Without one, this Node claims to be old. */
const old = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "node"))
  .find((node) => /^v20\./.test(spawnSync(node, ["--version"], { encoding: "utf8" }).stdout ?? ""));
const pretend = old ? "" : `Object.defineProperty(process.versions, "node", { value: "20.11.0" });`;

function load(entry) {
  const url = new URL(`../../${entry.replace("/", "/dist/")}.js`, import.meta.url);
  const code = `${pretend} import(${JSON.stringify(url)})`;
  return spawnSync(old ?? process.execPath, ["-e", code], { encoding: "utf8" });
}

test.each(["core/index", "core/testing", "core/queue", "store/index"])("on Node 20, %s says what it needs", (entry) => {
  const { status, stderr } = load(entry);
  expect(stderr).toContain("needs Node.js 22.19 or later, and this is 20.");
  expect(status).toBe(1);
});

test.each(["core/render", "core/form"])("%s, which loads into Pi, needs no newer Node", (entry) => {
  expect(load(entry)).toMatchObject({ status: 0 });
});
