import { expect, test } from "vitest";
import { loopbackServer } from "../../../../test/support/confinement.ts";
import { fileGuard, refusalsOf } from "../../src/shell/confine/refusals.ts";

const files = { allowWrite: ["/runs/1/worktree"], denyWrite: [], denyRead: ["/runs"], allowRead: ["/runs/1"] };

function told(output: string): string[] {
  const evidence = { argv: [], cwd: "/runs/1/worktree", output, failed: true, connections: [], withheld: new Map() };
  return refusalsOf({ ...evidence, files, sockets: ["/run/db.sock"] }).map(({ what, remedy }) => `${what}; ${remedy}`);
}

test.each([
  ["mkdir: cannot create directory '/home/a b/.cache': Read-only file system", "to /home/a b/.cache; to allow it"],
  ["sh: 1: cannot create /tmp/x: Read-only file system", "to /tmp/x; to allow it"],
  ["open /tmp/x: read-only file system", "to /tmp/x; to allow it"],
  ["bash: line 1: /runs/1/npmrc: Read-only file system", "to /runs/1/npmrc; no key allows that"],
  ["bash: line 1: a/b: Read-only file system", "a write (bash: line 1: a/b: Read-only"],
  ["Error: getaddrinfo EAI_AGAIN api.example.test", 'NODE_USE_ENV_PROXY=1), and add "api.example.test"'],
  ["Error: connect ECONNREFUSED /run/db.sock", "confine.allowSockets"],
  ["npm error code E401", "confine.allowEnv"],
])("%s is explained", (output, expected) => expect(told(output)).toEqual([expect.stringContaining(expected)]));

test
  .runIf(process.platform === "linux")
  .each([
    "Error: connect ECONNREFUSED ::1:PORT",
    "curl: (7) Failed to connect to localhost port PORT after 0 ms",
    'connection to server at "localhost" (127.0.0.1), port PORT failed: Connection refused',
    "HTTPConnectionPool(host='localhost', port=PORT): [Errno 111] Connection refused",
  ])("%s is put down to confinement only if the machine listens there", async (output) => {
  const [, port = ""] = (await loopbackServer()).host.split(":");
  expect(told(output.replace("PORT", port))).toEqual([expect.stringContaining(`add "localhost:${port}"`)]);
  expect(told(output.replace("PORT", "1"))).toEqual([]);
});

test("a file tool makes no folder named $TMPDIR, and says where the real one is", () => {
  const guard = fileGuard(() => files, expect.unreachable, "/runs/1/tmp");
  expect(() => guard.writable("/runs/1/worktree/$TMPDIR/try.js")).toThrow("write /runs/1/tmp for it");
  expect(guard.writable("/runs/1/worktree/routes/$id.ts")).toBe("/runs/1/worktree/routes/$id.ts");
});
