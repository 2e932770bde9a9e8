import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { setupWorkflower } from "./guided/pi/setup.ts";
import { setupHeadless } from "./headless/setup.ts";

/** Gives a Pi session the `workflow` tool, `/workflow` and the guided commands. */
export function piWorkflowsExtension(pi: ExtensionAPI): void {
  setupWorkflower(pi);
  setupHeadless(pi);
}
