import { expect, test } from "vitest";
import { namesIn } from "../../workflows/stages/check-words.ts";

test.each(["bash -euo pipefail ci.sh", "bash -o errexit -O globstar ci.sh", "bash -eo pipefail -c 'sh ci.sh'"])(
  "the value of a shell's option is not the script of %s",
  (command) => {
    expect(namesIn(command, "").map(({ path }) => path)).toEqual(["ci.sh"]);
  },
);

test.each([
  ["pnpm -r test", "test"],
  ["pnpm --filter=web run test:unit", "test:unit"],
  ["npm test --workspaces", "test"],
  ["npm -w web test", "test"],
  ["yarn workspace web test", "test"],
  ["npx turbo run lint web#test", "test"],
  ["pnpm exec lerna run test", "test"],
  ["nx run-many --targets=lint,test", "test"],
])("%s runs %s in any package", (command, script) => {
  expect(namesIn(command, "")).toContainEqual(expect.objectContaining({ script, anyPackage: true }));
});

test("a plain script is that of the folder's own package", () => {
  expect(namesIn("pnpm test", "web")).toEqual([
    { path: "web/package.json", cwd: "web", isShell: false, script: "test" },
  ]);
});
