import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { listWorkflows } from "../../src/index.ts";
import { testScript } from "../../src/testing/index.ts";

const project = (files) =>
  tempDir(Object.fromEntries(Object.entries(files).map(([name, text]) => [`.workflows/workflows/${name}`, text])));
const SUM = "export interface Pair { a: number }\nexport const twice = <T extends Pair>({ a }: T): number => 2 * a;\n";
const META = 'export const meta = { args: { a: { type: "number", default: 2 } } };';

test.each([
  [
    "a default export",
    `import { type Pair, twice } from "./sum.ts";\n${META}\nexport default async () => twice(args as Pair);`,
  ],
  ["a return", `import { twice } from "./sum.js";\n${META}\nconst a: number = args.a;\nreturn twice({ a });`],
  ["an enum, a BOM and CRLF", "\uFEFFenum N {\r\n  Four = 4,\r\n}\r\nreturn N.Four satisfies number;\r\n"],
])("a script in TypeScript gives its result with %s", async (_how, source) => {
  const cwd = project({ "main.ts": source, "sum.ts": SUM });
  expect((await testScript("main", { cwd })).result).toBe(4);
});

test("JavaScript imports TypeScript, and what is only there to be imported is no workflow", async () => {
  const cwd = project({ "main.js": 'import { twice } from "./sum.ts";\nreturn twice({ a: 1 });', "sum.ts": SUM });
  expect((await testScript("main", { cwd })).result).toBe(2);
  expect((await listWorkflows({ cwd })).map(({ name }) => name)).not.toContain("sum");
});

test("a failure has the line of the source", async () => {
  const cwd = project({ "main.ts": 'interface A {\n  a: 1;\n}\ntype B = A;\n\nthrow new Error("no");' });
  expect((await testScript("main", { cwd })).location).toMatch(/main\.ts:6\b/);
});

test("so has a syntax error", async () => {
  const cwd = project({ "main.ts": `${META}\nconst a: = 1;` });
  await expect(testScript("main", { cwd })).rejects.toThrow(/main\.ts:2: syntax error/);
});
