import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { registerWorkflows, setupWorkflower, type WorkflowStep } from "@workflows/pi-extension";
import { registerRouter } from "./router.ts";

const reviewAndRoute: WorkflowStep[] = [
  { id: "review", command: "/skill:feature-review", outputs: ["review.md"], thinkingLevel: "high", autoNext: true },
  { id: "route", command: "Call the feature_route tool once, and pass on what it says." },
];

export default function (pi: ExtensionAPI): void {
  registerWorkflows([
    {
      id: "feature",
      // The plan is made from what the user has said so far.
      clearOnStart: false,
      cleanupOnCompletion: false,
      steps: [
        { id: "plan", command: "/skill:feature-plan", outputs: ["plan.md"] },
        { id: "implement", command: "/skill:feature-implement", autoNext: true },
        ...reviewAndRoute,
      ],
    },
    {
      id: "feature-rework",
      userInvocable: false,
      cleanupOnCompletion: false,
      steps: [{ id: "fix", command: "/skill:feature-fix", autoNext: true }, ...reviewAndRoute],
    },
  ]);
  setupWorkflower(pi, { packageUrl: import.meta.url });
  registerRouter(pi);
}
