// Measures the built package in this process. Run it several times, since the first figure is a cold start.
const began = performance.now();
const built = new URL("../dist/index.js", import.meta.url).href;
const { openSandbox, readMeta }: typeof import("../src/index.ts") = await import(built);

async function run(source: string): Promise<void> {
  const prelude = "(host) => ({ sh: (command) => host.call('sh', command) })";
  const sandbox = await openSandbox({ source, filename: "bench.js", prelude });
  let step = await sandbox.start();
  for (let id = 1; !step.end; id++) step = await sandbox.settle(id, { json: '"ok"' });
  if ("error" in step.end) throw new Error(step.end.error.message);
}

async function time(label: string, work: () => Promise<unknown>, from: number = performance.now()): Promise<void> {
  await work();
  console.log(`${label}: ${(performance.now() - from).toFixed(1)} ms`);
}

await time("import, open and one call", () => run("await sh('a')"), began);
await time("a further sandbox with one call", () => run("await sh('a')"));
await time("10,000 calls", () => run("for (let i = 0; i < 1e4; i++) await sh('a' + i)"));
await time("100,000 calls", () => run("for (let i = 0; i < 1e5; i++) await sh('a' + i)"));
await time("the first readMeta", () => readMeta("export const meta = { a: 1 }", "bench.js"));
