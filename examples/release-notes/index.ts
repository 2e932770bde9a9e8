import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { registerWorkflow, setupWorkflower } from "@workflows/pi-extension";

export default function (pi: ExtensionAPI): void {
  registerWorkflow({
    id: "notes",
    steps: [
      { id: "collect", command: "List the commits since the last tag.", outputs: ["commits.md"], autoNext: true },
      { id: "write", command: "Add them to CHANGELOG.md, in words for users." },
    ],
  });
  setupWorkflower(pi, { packageUrl: import.meta.url });
}
