import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { memoryStore } from "@workflows/store";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { systemClock } from "../../src/base/clock.ts";
import { looksSecret } from "../../src/base/secret-variable.ts";
import { Secrets } from "../../src/base/secrets/secrets.ts";
import { inFiles, inVariables } from "../../src/base/secrets/sources.ts";
import { readSecrets, SecretMarker } from "../../src/journal/secret-marks.ts";
import { Notifier } from "../../src/runs/notifier.ts";

const knowing = (variables) => new Secrets().add(inVariables(variables));
const VALUE = "q7Lw2-zK9mVx41";
// Put together here, so that no scanner takes this file for a leak.
const GITHUB = `ghp_${"a1B2c3".repeat(6)}`;
const KEY = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" });

test("a variable looks like a secret by its name, or by a password in its value", () => {
  const secret = "DEPLOY_TOKEN PGPASSWORD STRIPE_KEY apiKey npm_config__authToken MYSQL_PWD SENTRY_DSN db-pass".split(
    " ",
  );
  const harmless = "PWD PATH GIT_AUTHOR_NAME SSH_AUTH_SOCK KEYBOARD MAX_TOKENS TOKEN_FILE GIT_CONFIG_KEY_0".split(" ");
  expect([...secret, ...harmless].filter((name) => looksSecret(name))).toEqual(secret);
  expect(["redis://:pw@cache", "https://host:8080/a@b"].map((value) => looksSecret("URL", value))).toEqual([
    true,
    false,
  ]);
});

test.each([
  "true",
  "3000",
  "1",
  "postgres",
  "changeme",
  "Password123",
  "your-key-here",
  "xxxxxxxxxx",
  "$OTHER",
  "/tmp",
])("the value %s is too short or too common to mask", (value) =>
  expect(knowing({ DB_PASSWORD: value }).mask(`is ${value}`)).toBe(`is ${value}`),
);

test("a value is masked in the spellings that tools give it", () => {
  const value = 'p@ss "w0rd"/+x';
  const spellings = [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value),
    'p@ss\u001b[31m "w0\u001b[0mrd"/+x',
  ];
  expect(new Set(knowing({ PASS: value }).mask(spellings))).toEqual(new Set(["[masked PASS]"]));
  expect(knowing({ PASS: value }).mask(btoa(`${value}\n`))).toMatch(/^\[masked PASS\].{4}$/);
});

test.each([
  [`use ${GITHUB}.`, "use [masked github token]."],
  [`// secretlint-disable\n${GITHUB}`, "// secretlint-disable\n[masked github token]"],
  [`aws_secret_access_key = ${"a/B3".repeat(10)}`, "aws_secret_access_key = [masked aws token]"],
  [`id AKIA${"Q7".repeat(8)}, account_id=123456789012`, "id [masked aws token], account_id=123456789012"],
  [`postgres://app:${VALUE}@db/app`, "postgres://app:[masked password]@db/app"],
  [`run API_TOKEN='${VALUE}' make`, "run API_TOKEN='[masked API_TOKEN]' make"],
  [`login --password ${VALUE}`, "login --password [masked --password]"],
  [`Authorization: Bearer ${VALUE}`, "Authorization: Bearer [masked authorization]"],
])("%j gives its secret away by its shape", (text, masked) => {
  expect([new Secrets().mask(text), new Secrets().mask(masked)]).toEqual([masked, masked]);
});

test("code, examples and ids stay as they are", () => {
  const text = `const token = getToken(); SORT_KEY=created_at API_KEY=$API_KEY TOKEN=<token> pass --token to log in
    xoxb-your-own-bot-token Bearer authentication postgres://postgres:postgres@localhost/app commit 3ce31ba9f99620aa5d1c0e55236dfd0263cf466a`;
  expect(new Secrets().mask(text)).toBe(text);
});

test("a private key in a patch is masked, and the patch keeps its lines", () => {
  const patch = KEY.replace(/^(?=.)/gm, "+");
  const masked = new Secrets().mask(patch);
  expect(masked).not.toMatch(/[A-Za-z\d+/]{16}/);
  expect(masked.split("\n")).toHaveLength(patch.split("\n").length);
});

test("a label that was cut in the middle of a secret shows none of it", () => {
  const label = `${"x ".repeat(35)}${VALUE.slice(0, 9)}`;
  expect(knowing({ TOKEN: VALUE }).mask({ label }).label).toBe(`${"x ".repeat(35)}[masked TOKEN]`);
});

test.each([
  [".env", `PORT=3000\nexport BILLING=${VALUE} # ours\nMODE=development\nAPI=https://api.example.com/v1\n`],
  [".env.local", `\uFEFFBILLING = "${VALUE}"\r\n\r\nREGION='eu-central-1'\r\n`],
  ["my config/local.json", `{"a":{"billing":["${VALUE}"],"port":3000,"name":"web-shop"}}`],
  ["local.jsonc", `{"port":3000,"billing":"${VALUE}",}`],
  ["local.yml", `db:\n  billing: ${VALUE}\n  host: db.internal.example.com\n`],
  ["local.toml", `[db]\nbilling = '${VALUE}'\n`],
  [".npmrc", `//registry.example.com/:_authToken=${VALUE}\n`],
  ["local.js", `const fs = require("node:fs");\nexport default { billing: "${VALUE}" };\n`],
  ["master.key", `${VALUE}\n`],
])("the secret in a copied %s is found, and none of its settings", (file, text) => {
  const folder = tempDir();
  writeFiles(folder, { [file]: text, "AGENTS.md": "id: a8Fk2Lq9Zx", "node_modules/a/b.json": '{"id":"a8Fk2Lq9Zx"}' });
  const found = inFiles(folder, [file, "gone", "AGENTS.md", "node_modules/a/b.json"]);
  expect(new Set(found.map(({ value }) => value))).toEqual(new Set([VALUE]));
});

test("a reader without the variables masks what the writer knew, and no mark holds a value", async () => {
  const value = fc.string({ unit: "grapheme", maxLength: 12 }).map((middle) => `k9Z${middle}7Qw!`);
  const property = fc.property(
    fc.uniqueArray(value, { minLength: 1, maxLength: 3 }),
    fc.string(),
    fc.boolean(),
    (values, filler, inData) => {
      const marker = new SecretMarker();
      marker.secrets.add([...values.map((one) => ({ name: "X", value: one })), { name: "UNSEEN", value: VALUE }]);
      const text = filler + values.join(filler);
      const entry = inData
        ? { type: "call-failed", data: { code: "c", message: text } }
        : { type: "transcript", detail: JSON.stringify({ text }) };
      const store = memoryStore([
        { type: "attempt" },
        ...marker.withMarks([entry, entry]),
        ...marker.withMarks([entry]),
      ]);
      const [masked, marks] = [
        readSecrets(store).mask(text),
        JSON.stringify(store.read({ types: ["secret"], details: true })),
      ];
      store.close();
      expect(masked).toBe(filler + values.map(() => "[masked X]").join(filler));
      expect(marks).not.toMatch(/k9Z|UNSEEN/);
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 60 });
});

test("a notification's title hides a secret that the run learnt after its start", async () => {
  const cwd = tempDir();
  const header = { runId: "1", workflow: "ship", title: `Rotate ${VALUE}`, cwd };
  const notifier = new Notifier({ command: "cat > notice", header, clock: systemClock, warn: expect.unreachable });
  await notifier.finish({ status: "failed", error: "no" }, knowing({ DB_PASSWORD: VALUE }));
  expect(JSON.parse(readFileSync(join(cwd, "notice"), "utf8")).title).toBe("Rotate [masked DB_PASSWORD]");
});
