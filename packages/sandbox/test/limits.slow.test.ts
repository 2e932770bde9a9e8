import { expect, test } from "vitest";
import { drive, open } from "./drive.ts";

test.each([
  "for (;;);",
  "await sh(1); while (true) await null;",
  "try { for (;;); } catch { return 'caught' } finally { return 'finally' }",
  "for (;;) try { await (async () => { for (;;); })() } catch {}",
  "for (;;) 'ab'.repeat(1e6).split('c');",
  "/(a+)+$/.test('a'.repeat(60) + 'b')",
])("%s meets the time limit", async (source) => {
  expect((await drive(source, { limits: { computeMs: 150 } })).error.code).toBe("script-time-limit");
});

test("a loop late in a quick run of calls meets the time limit", async () => {
  const source = "for (let i = 0; i < 100; i++) await sh(i); for (;;);";
  const { error, requests } = await drive(source, { limits: { computeMs: 600 } });
  expect([error.code, requests.length]).toEqual(["script-time-limit", 100]);
});

test.each([
  "for (const a = []; ; ) a.push({ a });",
  "await sh(1); for (const a = []; ; ) a.push('x'.repeat(1e5) + a.length);",
  "try { new ArrayBuffer(1e8) } catch { return 'caught' }",
])("%s meets the memory limit", async (source) => {
  const { error } = await drive(source, { limits: { memoryBytes: 24 * 2 ** 20 } });
  expect(error).toEqual({ code: "script-memory-limit", message: expect.stringContaining("24 MB") });
});

test("data beyond the memory limit is a failure of the script", async () => {
  const { error } = await drive("return 1", { data: "x".repeat(2e7), limits: { memoryBytes: 2 ** 24 } });
  expect(error.code).toBe("script-memory-limit");
});

test("dropped values do not count towards the memory limit", async () => {
  const source = "for (let i = 0; i < 300; i++) { const a = { b: new ArrayBuffer(1e6) }; await sh(i) } return 1";
  expect(await drive(source, { limits: { memoryBytes: 64 * 2 ** 20 } })).toMatchObject({ result: 1 });
});

test.each([
  "function f() { f() } f()",
  "async function f() { await f() } await sh(1); await f()",
  "let a = []; for (let i = 0; i < 1e5; i++) a = [a]; return a",
  "let a = []; for (let i = 0; i < 1e5; i++) a = [a]; JSON.stringify(a)",
  "JSON.parse('['.repeat(1e5))",
])("%s overflows the stack", async (source) => {
  expect((await drive(source)).error.code).toBe("script-stack-overflow");
});

test("a promise that never settles ends the script", async () => {
  expect((await drive("await sh(1); await new Promise(() => {})")).error.code).toBe("script-stuck");
});

test("a script over 1 MB is refused", async () => {
  await expect(open(`//${"é".repeat(2 ** 19)}`)).rejects.toMatchObject({
    code: "script-too-large",
    message: expect.stringMatching(/^flow\.js .* 1 MB/),
  });
});

test("a step that computes for long carries on with the same state, and repeats no request", async () => {
  const { result, requests } = await drive(`
    const seen = [await sh("a"), await sh("bad").catch((error) => error.code)];
    log("before");
    for (let i = 0; i < 4e7; i++);
    return [...seen, await sh("b")];`);
  expect(result).toEqual(["a", "command-failed", "b"]);
  expect(requests.map(({ args }) => args[0])).toEqual(["a", "bad", "before", "b"]);
});

test("steps keep their order when the caller does not wait", async () => {
  const sandbox = await open(`const [a, b] = [sh(), sh()]; await a; for (let i = 0; i < 4e7; i++); log(1); return b`);
  await sandbox.start();
  const steps = await Promise.all([sandbox.settle(1, { json: "1" }), sandbox.settle(2, { json: "2" })]);
  expect(steps).toEqual([
    { requests: [{ name: "log", args: [1] }] },
    { requests: [], end: { result: 2, unawaited: [] } },
  ]);
});

test.each(["for (;;);", "for (;;) 'ab'.repeat(1e6).split('c');", "for (;;) await sh(1);"])(
  "a timer of the host can abort %s",
  async (source) => {
    const controller = new AbortController();
    const reason = new Error("stop");
    setTimeout(() => controller.abort(reason), 400);
    await expect(drive(source, { signal: controller.signal, limits: { computeMs: 1e9 } })).rejects.toBe(reason);
  },
);
