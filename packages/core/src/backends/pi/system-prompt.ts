import { relative } from "node:path";
import type { ExtensionFactory, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Json } from "../../base/json.ts";
import type { ConversationOptions } from "../../base/model.ts";

/** The sections that are built from files and install paths, which may differ by the time a run resumes. */
const PINNED = ["docs", "addendum", "project_context", "skills", "role"];

/** Adds the role and the answer's schema, and keeps the instructions as they first were so that the cache stays valid. */
export function systemPromptHook(conversation: ConversationOptions, schema: () => Json | undefined): ExtensionFactory {
  const { cwd, worktree, profile } = conversation;
  // Each run has another worktree, and its path would keep runs from sharing what follows it.
  const local = (path: string): string => (worktree && path.startsWith(`${worktree}/`) ? relative(cwd, path) : path);

  return (pi) => {
    pi.on("before_agent_start", ({ systemPromptOptions: options }, { sessionManager }) => {
      const { sections } = options;
      const first = firstSections(sessionManager.getBranch());
      if (first) {
        // Only Pi's own preamble comes with a section on its docs.
        const customPrompt = first.docs ? undefined : first.preamble;
        Object.assign(options, { customPrompt, appendSystemPrompt: "", contextFiles: [], skills: [] });
        for (const name of PINNED) {
          const text = first[name];
          if (text) sections[name] = text.slice(`<${name}>\n`.length, -`\n</${name}>`.length);
        }
      } else {
        options.contextFiles = options.contextFiles.map((file) => ({ ...file, path: local(file.path) }));
        options.skills = options.skills.map((skill) => ({ ...skill, filePath: local(skill.filePath) }));
        // Pi puts the sections that it does not know last, after all that the roles have in common.
        sections.role = profile.instructions;
      }
      const wanted = schema();
      if (wanted !== undefined) sections.answer_schema = JSON.stringify(wanted);

      // An extension has given the whole prompt as one text, which Pi sends in place of the sections.
      if (options.forceSystemPrompt === undefined) return;
      const ours = { role: sections.role ?? profile.instructions, answer_schema: sections.answer_schema };
      for (const [name, text] of Object.entries(ours))
        if (text) options.forceSystemPrompt += `\n\n<${name}>\n${text}\n</${name}>`;
    });
  };
}

function firstSections(branch: SessionEntry[]): Record<string, string | null> | undefined {
  for (const entry of branch) {
    if (entry.type === "message" && entry.message.role === "system") return entry.message.sections;
  }
  return undefined;
}
