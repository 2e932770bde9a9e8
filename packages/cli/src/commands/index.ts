import type { Command } from "../command.ts";

/** Any other first word is a workflow. Each command loads only when it is used. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  resume: async () => (await import("./resume.ts")).resume,
  list: async () => (await import("./list.ts")).list,
  show: async () => (await import("./show.ts")).show,
  check: async () => (await import("./check.ts")).check,
  init: async () => (await import("./init.ts")).init,
  demo: async () => (await import("./demo.ts")).demo,
};
