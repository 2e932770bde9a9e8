// A small project with a real defect. A model wrote it for this benchmark.

export const CHECK = "./test.sh";

export const ITEM = `Fix formatDuration just below a whole minute

formatDuration(119_600) gives "1m 60s", and formatDuration(59_700) gives "60s". They should be "2m" and "1m".`;

export const FILES: Record<string, string> = {
  "AGENTS.md": `# Working on lapse

- Plain JavaScript, ES modules, no dependencies.
- Run \`./test.sh\` before you finish. Every fix comes with a test in \`test/\`.
- Public functions have a JSDoc comment and an example in README.md.
- Bad input throws a RangeError that names the value.
`,
  "README.md": `# lapse

Reads and writes durations for people.

\`\`\`js
formatDuration(3_725_000); // "1h 2m 5s"
parseDuration("1h 30m"); // 5400000
progressLine({ done: 1, total: 4, elapsedMs: 20_000 }); // "1/4, 1m left"
\`\`\`

Durations are written to the nearest second.
`,
  "package.json": '{ "name": "lapse", "version": "1.2.0", "type": "module", "exports": "./src/index.js" }\n',
  "test.sh": '#!/bin/sh\ncat src/* test/* | cksum >> "$SUITE_LOG"\nexec node --test --test-reporter=spec\n',
  "src/index.js": `export { formatDuration, parseDuration } from "./duration.js";
export { progressLine } from "./progress.js";
`,
  "src/duration.js": `const UNITS = { h: 3_600_000, m: 60_000, s: 1000 };

/**
 * Writes a duration to the nearest second, and leaves out the units that are zero.
 * @param {number} ms
 */
export function formatDuration(ms) {
  if (!Number.isFinite(ms) || ms < 0) throw new RangeError(\`not a duration: \${ms}\`);
  const minutes = Math.floor(ms / UNITS.m);
  const seconds = Math.round((ms % UNITS.m) / UNITS.s);
  const parts = [
    [Math.floor(minutes / 60), "h"],
    [minutes % 60, "m"],
    [seconds, "s"],
  ];
  const shown = parts.filter(([count]) => count > 0).map(([count, unit]) => count + unit);
  return shown.join(" ") || "0s";
}

/**
 * Reads what formatDuration writes, and gives milliseconds.
 * @param {string} text
 */
export function parseDuration(text) {
  const words = text.trim().split(/\\s+/);
  return words.reduce((sum, word) => {
    const match = /^(\\d+)([hms])$/.exec(word);
    if (!match) throw new RangeError(\`not a duration: \${text}\`);
    return sum + Number(match[1]) * UNITS[match[2]];
  }, 0);
}
`,
  "src/progress.js": `import { formatDuration } from "./duration.js";

/**
 * One line for a terminal, with an estimate once something is done.
 * @param {{ done: number, total: number, elapsedMs: number }} progress
 */
export function progressLine({ done, total, elapsedMs }) {
  if (done === 0) return \`0/\${total}\`;
  return \`\${done}/\${total}, \${formatDuration((elapsedMs / done) * (total - done))} left\`;
}
`,
  "test/duration.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { formatDuration, parseDuration } from "../src/index.js";

test("writes hours, minutes and seconds", () => {
  assert.equal(formatDuration(3_725_000), "1h 2m 5s");
});

test("leaves out the units that are zero", () => {
  assert.equal(formatDuration(3_605_000), "1h 5s");
  assert.equal(formatDuration(0), "0s");
});

test("rounds to the nearest second", () => {
  assert.equal(formatDuration(1499), "1s");
  assert.equal(formatDuration(1500), "2s");
});

test("refuses what is no duration", () => {
  assert.throws(() => formatDuration(-1), RangeError);
  assert.throws(() => parseDuration("soon"), RangeError);
});

test("reads what it writes", () => {
  assert.equal(parseDuration(formatDuration(5_400_000)), 5_400_000);
});
`,
  "test/progress.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { progressLine } from "../src/index.js";

test("estimates the time that is left", () => {
  assert.equal(progressLine({ done: 1, total: 4, elapsedMs: 20_000 }), "1/4, 1m left");
});

test("has no estimate before anything is done", () => {
  assert.equal(progressLine({ done: 0, total: 4, elapsedMs: 500 }), "0/4");
});
`,
};

export const PACKAGES: string[] = ["admin", "billing", "export", "search"];

/** A backlog of small items: four packages each have their own copy of the project, and of its defect. */
export const BACKLOG: Record<string, string> = Object.fromEntries(
  PACKAGES.flatMap((name) => [
    ...Object.entries(FILES).map(([path, text]) => [`${name}/${path}`, text]),
    [`todo/${name}.md`, `---\ndir: ${name}\n---\n${name}: ${ITEM}\n`],
  ]),
);
