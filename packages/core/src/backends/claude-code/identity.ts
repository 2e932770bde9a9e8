import type { Identity } from "../program/identity.ts";

export const CLAUDE_CODE: Identity = {
  title: "Claude Code",
  command: "claude",
  tested: "2.1.358",
  install: "npm install --global @anthropic-ai/claude-code",
};
