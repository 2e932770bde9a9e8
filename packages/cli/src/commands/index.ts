import type { Command } from "../input/command.ts";

/** Any other first word is a workflow. Each command loads only when it is used. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  resume: async () => (await import("./resume.ts")).resume,
  list: async () => (await import("./list.ts")).list,
  inbox: async () => (await import("./inbox.ts")).inbox,
  show: async () => (await import("./show.ts")).show,
  "follow-up": async () => (await import("./follow-up.ts")).followUp,
  log: async () => (await import("./log.ts")).log,
  wait: async () => (await import("./wait.ts")).wait,
  steer: async () => (await import("./steer.ts")).steer,
  stop: async () => (await import("./stop.ts")).stop,
  delete: async () => (await import("./delete.ts")).deleteCommand,
  prune: async () => (await import("./prune.ts")).prune,
  worker: async () => (await import("./worker.ts")).worker,
  pull: async () => (await import("./pull.ts")).pull,
  check: async () => (await import("./check.ts")).check,
  init: async () => (await import("./init.ts")).init,
  doctor: async () => (await import("./doctor.ts")).doctor,
  ui: async () => (await import("./ui.ts")).ui,
  mcp: async () => (await import("./mcp.ts")).mcp,
  demo: async () => (await import("./demo.ts")).demo,
};
