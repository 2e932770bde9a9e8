import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { setupWorkflower } from "./guided/pi/setup.ts";

/** What Pi loads. The package root is the library that workflow packages import, and starts only the guided half. */
export default function extension(pi: ExtensionAPI): void {
  setupWorkflower(pi);
}
