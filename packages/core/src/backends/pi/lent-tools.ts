import type { SettingsManager, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { isObject } from "../../base/json.ts";
import type { ConversationOptions } from "../../base/model.ts";
import { answerCheck } from "../../sessions/answer.ts";
import type { LentTool } from "../shared/lent-tool.ts";
import { createFindToolDefinition, createGrepToolDefinition, createLsToolDefinition, defineTool } from "./sdk.ts";
import { replacedTools, STANDARD_TOOLS } from "./tools.ts";

/** The standard tools of a session, with all of their guards, for another agent. */
export function lentTools(options: ConversationOptions, settings: SettingsManager): LentTool[] {
  const { cwd, profile } = options;
  const all: ToolDefinition[] = [
    ...replacedTools(options, settings),
    defineTool(createGrepToolDefinition(cwd)),
    defineTool(createFindToolDefinition(cwd)),
    defineTool(createLsToolDefinition(cwd)),
  ];
  const wanted = STANDARD_TOOLS.filter((name) => !profile.without?.includes(name));
  return wanted.map((name) => lend(all.find((tool) => tool.name === name) as ToolDefinition));
}

function lend(tool: ToolDefinition): LentTool {
  const { name, description, parameters } = tool;
  return {
    name,
    description,
    parameters,
    async run(input, signal) {
      // Some models give `null` for an argument that they do not use.
      const given = isObject(input) ? Object.fromEntries(Object.entries(input).filter(([, v]) => v !== null)) : input;
      const checked = (await answerCheck(parameters))(tool.prepareArguments?.(given) ?? given);
      if (!checked.accepted) throw new Error(`The arguments do not fit: ${checked.problem}`);
      // These tools use a session's context only where there is one.
      const { content, isError } = await tool.execute(name, checked.answer, signal, undefined, undefined as never);
      const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
      if (isError) throw new Error(text);
      return { text, images: content.filter((block) => block.type === "image") };
    },
  };
}
