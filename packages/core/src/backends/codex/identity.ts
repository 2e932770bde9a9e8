import type { Identity } from "../program/identity.ts";

export const CODEX: Identity = {
  title: "Codex",
  command: "codex",
  tested: "0.177.4",
  install: "npm install --global @openai/codex",
};
