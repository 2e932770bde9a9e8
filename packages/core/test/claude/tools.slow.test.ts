import { expect, onTestFinished, test, vi } from "vitest";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { startRun } from "../../src/index.ts";
import { claude } from "./harness.ts";

const ALL = "bash edit find grep ls read write";

test.each([
  ["scout", "tools: Read, Grep, mcp__docs", "grep read"],
  ["scout", "tools:\n  - Glob\n  - Bash(git log:*)\nmodel: inherit", "bash find ls"],
  ["scout", "disallowedTools: [Write, Edit]", "bash find grep ls read"],
  ["scout", 'tools: "*"', ALL],
  ["Explore", "", "bash find grep ls read"],
  ["general-purpose", "", ALL],
])("an agent of the type %s with %j gets only the tools that Claude Code gives it", async (type, fields, tools) => {
  const server = await startModelServer({ text: "Done." });
  onTestFinished(() => server.close());
  vi.stubEnv("PI_CODING_AGENT_DIR", agentDir(server));
  const cwd = tempDir({
    ".claude/agents/scout.md": `---\n${fields}\n---\nLook.`,
    "a.js": claude(`return agent("a", { agentType: "${type}" })`),
  });
  expect((await startRun("a.js", { cwd, runsDir: tempDir() })).result).toBe("Done.");
  const names = server.requests[0].tools.map(({ name }) => name).filter((name) => !/^(respond|__pi)/.test(name));
  expect(names.sort().join(" ")).toBe(tools);
});
