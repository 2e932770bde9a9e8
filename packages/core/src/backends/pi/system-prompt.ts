import type { ExtensionFactory, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Json } from "../../base/json.ts";

/** The sections that Pi builds from files and install paths, which may differ by the time a run resumes. */
const PINNED = ["docs", "addendum", "project_context", "skills"];

/** Adds the answer's schema, and keeps the instructions as they first were so that the provider's cache stays valid. */
export function systemPromptHook(schema: () => Json | undefined): ExtensionFactory {
  return (pi) => {
    pi.on("before_agent_start", ({ systemPromptOptions: options }, { sessionManager }) => {
      const first = firstSections(sessionManager.getBranch());
      if (first) {
        // Only Pi's own preamble comes with a section on its docs.
        const customPrompt = first.docs ? undefined : first.preamble;
        Object.assign(options, { customPrompt, appendSystemPrompt: "", contextFiles: [], skills: [] });
        for (const name of PINNED) {
          const text = first[name];
          if (text) options.sections[name] = text.slice(`<${name}>\n`.length, -`\n</${name}>`.length);
        }
      }
      const wanted = schema();
      if (wanted !== undefined) options.sections.answer_schema = JSON.stringify(wanted);
    });
  };
}

function firstSections(branch: SessionEntry[]): Record<string, string | null> | undefined {
  for (const entry of branch) {
    if (entry.type === "message" && entry.message.role === "system") return entry.message.sections;
  }
  return undefined;
}
