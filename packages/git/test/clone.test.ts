import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { fakeGh } from "../../../test/support/fake-gh.ts";
import { api, files, git, tempDir, tempRepo, writeFiles } from "./support.ts";

function setUp() {
  const origin = tempRepo();
  const gh = fakeGh({ "owner/name": origin });
  vi.stubEnv("PATH", gh.PATH);
  const cwd = tempDir();
  return { origin, gh, cwd, destination: join(cwd, "repository") };
}

test("clones once, with the remote named origin whatever the settings say", async () => {
  const { gh, cwd, destination } = setUp();
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(tempDir({ config: "[clone]\ndefaultRemoteName = up\n" }), "config"));
  await api.clone("owner/name", destination, { cwd });
  await api.clone("owner/name", destination, { cwd });
  expect(gh.calls()).toEqual([["repo", "clone", "owner/name", destination]]);
  expect(git(destination, "remote")).toBe("origin");
  expect(readdirSync(cwd)).toEqual(["repository"]);
});

test("starts again after a clone that was cut short", async () => {
  const { origin, cwd, destination } = setUp();
  writeFiles(cwd, { "repository.unfinished": "", "repository/.git/HEAD": "", "repository/half": "" });
  await api.clone("owner/name", destination, { cwd });
  expect(files(destination)).toEqual(files(origin));
});

test("a failure gives gh's reason and leaves nothing", async () => {
  const { cwd, destination } = setUp();
  await expect(api.clone("owner/other", destination, { cwd })).rejects.toMatchObject({
    code: "clone-failed",
    message: expect.stringContaining("Could not resolve"),
  });
  vi.stubEnv("PATH", tempDir());
  await expect(api.clone("owner/name", destination, { cwd })).rejects.toMatchObject({ code: "gh-missing" });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a name like an option and a folder in use never reach gh", async () => {
  const { gh, cwd, destination } = setUp();
  await expect(api.clone("--help", destination, { cwd })).rejects.toMatchObject({ code: "bad-name" });
  writeFiles(destination, { mine: "" });
  await expect(api.clone("owner/name", destination, { cwd })).rejects.toMatchObject({ code: "path-taken" });
  expect(gh.calls()).toEqual([]);
  expect(readdirSync(destination)).toEqual(["mine"]);
});
