import { testScript } from "../../src/testing/index.ts";

export const claude = (body, name = "sample") =>
  `export const meta = { name: "${name}", description: "A sample." };\n${body}`;
export const run = (body, options = {}) =>
  testScript({ source: claude(body) }, { replies: ({ prompt }) => prompt, ...options });
