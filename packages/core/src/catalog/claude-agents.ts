// How the names that a Claude Code script gives for its agents and models become ours.
import { WorkflowError } from "../base/errors.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import { CLAUDE_AGENT } from "./folders.ts";
import { splitFrontmatter } from "./frontmatter.ts";
import { findProfile } from "./inputs.ts";

const STANDARD_TYPES = ["general-purpose", "explore", "plan"];

const ALIASES = new Map([
  ["haiku", "claude-haiku-5-5"],
  ["sonnet", "claude-sonnet-5-5"],
  ["opus", "claude-opus-5-5"],
  ["fable", "claude-fable-5-2"],
]);

/** The project's own profile comes first, then the agent that the script was written for, then a built-in profile. */
export function profileOfAgentType({ profiles }: SavedInputs, type: string): string {
  const has = (name: string): boolean => Object.hasOwn(profiles, name);
  const ours = [type, type.toLowerCase()].find(has);
  if (ours !== undefined && !profiles[ours]?.builtIn) return ours;
  if (has(CLAUDE_AGENT + type)) return CLAUDE_AGENT + type;
  if (ours !== undefined) return ours;
  if (STANDARD_TYPES.includes(type.toLowerCase())) return "default";
  throw new WorkflowError("unknown-profile", `there is no agent type ${type}; add .workflows/agents/${type}.md`);
}

/** The model that a file in `.claude/agents/` names. */
export function modelOfAgent(inputs: SavedInputs, profile: string): string | undefined {
  const { foreign, text } = findProfile(inputs, profile);
  return foreign && /^model:[ \t]*["']?([^\s"']+)/m.exec(splitFrontmatter(text).frontmatter ?? "")?.[1];
}

/** The Pi model for an alias or a bare id. `undefined` stands for the profile's own. */
export function anthropicModel(name: string): string | undefined {
  const id = name.toLowerCase().replace(/\[1m\]$/, "");
  return id === "inherit" || id === "default" ? undefined : `anthropic/${ALIASES.get(id) ?? id}`;
}
