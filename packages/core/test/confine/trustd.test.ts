import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { needsTrustd } from "../../src/shell/confine/trustd.ts";

test.each([
  ["go.mod", "darwin", true],
  ["go.work", "darwin", true],
  ["services/api/go.mod", "darwin", true],
  ["node_modules/flatted/go.mod", "darwin", false],
  ["package.json", "darwin", false],
  ["go.mod", "linux", false],
])("a project with %s on %s reaches trustd: %s", (file, platform, expected) => {
  expect(needsTrustd(tempDir({ [file]: "" }), tempDir(), platform)).toBe(expected);
});

test("a go.mod that appears during a run opens nothing on resume", () => {
  const [project, folder] = [tempDir(), tempDir()];
  needsTrustd(project, folder, "darwin");
  writeFiles(project, { "go.mod": "" });
  expect(needsTrustd(project, folder, "darwin")).toBe(false);
});
