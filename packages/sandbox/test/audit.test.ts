import * as fc from "fast-check";
import { expect, test } from "vitest";
import { drive } from "./drive.ts";

const forgotten = [
  `sh(X);`,
  `wrapped(X);`,
  `sh(X).then(log);`,
  `sh(X).finally(() => {});`,
  `async function f() { await sh(X) } f();`,
  `const f = async () => sh(X); f();`,
  `const f = async a => async b => ({ c: await sh(X) }); (await f())();`,
  `parallel([() => sh(X)]);`,
  `Promise.race([sh(X)]);`,
  `[X].forEach(async (x) => { await sh(x) });`,
  `class A { static async /* m */ m() { await sh(X) } } A.m();`,
  `({ x: X, async m() { await sh(this.x) } }).m();`,
  `(async function () { try { await sh(arguments[0]) } catch (e) { throw e } })(X);`,
];
const handled = [
  `const p = sh(X); await sh(0); try { await Promise.race([p, sh(0)]) } catch {}`,
  `sh(X).catch(() => {});`,
  `sh(X).then(log, () => {});`,
  `await Promise.race([sh(0), wrapped(X)]).catch(() => {});`,
  `await Promise.any([sh(X), sh(0)]);`,
  `Promise.allSettled([sh(X)]);`,
  `try { await Promise.all([sh("bad 1"), sh(X)]) } catch {}`,
  `try { await parallel([() => sh("bad 1"), () => sh(X)]) } catch {}`,
  `await new Promise((ok, no) => { ok(); sh(X).then(ok, no) });`,
  `const p = sh(X); p.finally(() => {}); p.then(log); p.catch(() => {});`,
  `(async () => { try { await sh(X) } finally { return } })();`,
  `(async () => { try { for await (const x of (async function* () { yield sh(X) })()); } catch {} })();`,
];
const script = (line, command) => `\n${line.replaceAll("X", `"${command}"`)}\nawait sh(1); await sh(2); return "done";`;

test.each(forgotten)("nobody handles a failure of %s", async (line) => {
  expect((await drive(script(line, "bad"))).error).toEqual({
    code: "unhandled-failure",
    message: expect.stringMatching(/^bad broke\n.*await/),
    location: "flow.js:2",
    call: 1,
  });
});

test.each(forgotten)("nobody waits for %s", async (line) => {
  expect(await drive(script(line, "slow"))).toMatchObject({ result: "done", unawaited: [1] });
});

test.each(handled)("no false alarm for %s", async (line) => {
  for (const command of ["bad", "slow"]) {
    expect(await drive(script(line, command))).toMatchObject({ result: "done", unawaited: [] });
  }
});

test("a failure may be handled long after it came", async () => {
  expect((await drive(`const p = sh("bad"); await sh(1); try { await p } catch { return 1 }`)).result).toBe(1);
});

test("every branch of a forgotten fan-out is unawaited", async () => {
  const slow = `() => sh("slow")`;
  const { unawaited } = await drive(`parallel([${slow}, () => parallel([${slow}, ${slow}])])`);
  expect(unawaited).toEqual([1, 2, 3]);
});

test("a forgotten call with a bad argument is reported", async () => {
  expect((await drive("sh(() => {})")).error).toMatchObject({ code: "unhandled-failure", location: "flow.js:1" });
});

test("the failure that left a script stuck is named", async () => {
  const { error } = await drive(`await new Promise(async (resolve) => resolve(await sh("bad")))`);
  expect(error).toMatchObject({ code: "unhandled-failure", call: 1 });
});

test("any nesting, in any order, is quiet when awaited and reported beside a forgotten failure", async () => {
  const { work } = fc.letrec((tie) => {
    const pair = fc.tuple(tie("work"), tie("work"));
    return {
      work: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(`sh("a")`, `sh("bad")`, `wrapped("bad")`),
        fc
          .tuple(fc.constantFrom("all", "race", "any", "allSettled"), pair)
          .map(([how, two]) => `Promise.${how}([${two}])`),
        pair.map(([a, b]) => `parallel([() => ${a}, () => ${b}])`),
        pair.map(([a, b]) => `(async () => { await ${a}; return ${b} })()`),
        fc.tuple(fc.constantFrom("then", "catch", "finally"), pair).map(([how, [a, b]]) => `${a}.${how}(() => ${b})`),
      ),
    };
  });
  await fc.assert(
    fc.asyncProperty(work, fc.nat(), async (source, seed) => {
      const pick = (count) => seed % count;
      const body = `try { await ${source} } catch {}`;
      expect(await drive(body, { pick })).toMatchObject({ result: null, unawaited: [] });
      const lost = await drive(
        `await new Promise((go) => { (async () => { try { await sh("bad!") } finally { go() } })() }); ${body}`,
        { pick },
      );
      expect(lost.error).toMatchObject({ code: "unhandled-failure", call: 1 });
    }),
    { seed: 2, numRuns: 60 },
  );
});
