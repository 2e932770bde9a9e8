import { type Command, EXIT } from "../input/command.ts";
import { noPositionals } from "../input/flags.ts";
import { serveMcp } from "../mcp/serve.ts";
import { ownCommand } from "./find.ts";

export const mcp: Command = {
  syntax: "mcp",
  description: "Serve the tools with which Claude Code, Codex or another agent drives workflows",
  flags: {},
  async run(parsed, { queueUrl }) {
    noPositionals(parsed);
    await serveMcp({ queueUrl, isCommand: async (word) => (await ownCommand(word)) !== undefined });
    return EXIT.ok;
  },
};
