import { join } from "node:path";
import { expect, test } from "vitest";
import { extensionSource, piPackage, project } from "../../packages/pi-extension/test/guided/real-pi.ts";
import { gardenWorkflows, releases, restoreGardens } from "../fixtures/restore.ts";
import { tempDir } from "../support/temp.ts";

test.each(releases())("the gardens of the release %s are listed, go on, and go back a step", async (_, release) => {
  const saved = join(release, "gardens");
  const place = await project("new", [piPackage({ "index.ts": extensionSource(gardenWorkflows(saved)) })]);
  const { session } = restoreGardens(saved, { cwd: place.cwd, home: tempDir() });
  const pi = await place.open(["--session", session]);
  const said = async (command) => (await pi.command(command)).map(({ message }) => message).join("\n");
  expect(await said("/wf list")).toMatch(/active.*paused/s);
  expect(await said("/wf status")).toMatch(/research.*choose/s);
  await pi.turn("Which one?");
  expect(place.seen()).toContain("do choose");
  await pi.type("/wf stop");

  await pi.turn("/wf resume paused");
  expect(place.seen()).toContain("0001-research/notes.md");
  expect(await said("/wf state get rating")).toContain("4");
  await pi.turn("/next");
  await pi.type("/wf stop");
  await pi.turn("/wf resume paused --step design");
  expect(place.steps()).toEqual(["Which one?", "write", "review", "design"]);
});
