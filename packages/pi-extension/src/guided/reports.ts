import { findWorkflow, invocableIds } from "./catalog/registry.ts";
import { listOwners } from "./files/owners.ts";
import type { Gardener } from "./gardener.ts";

export interface Report {
  text: string;
  level: "info" | "warning";
}

export function statusReport(gardener: Gardener): Report {
  const position = gardener.active();
  if (!position) {
    const commands = invocableIds("user").map((id) => `/wf:${id} <garden-name>`);
    const hint = commands.length > 0 ? ["Start one with:", ...commands].join("\n  ") : "No package has registered one.";
    return { text: `No active workflow. ${hint}`, level: "info" };
  }
  const { id, gardenName, activeFlowerName, currentStepIndex, queuedWorkflowIds = [] } = position;
  const workflow = findWorkflow(id);
  const step = workflow?.steps[currentStepIndex];
  const lines = [
    `Active workflow: ${id}${workflow ? "" : " (not registered: install its package and run /reload, or /wf stop)"}`,
    `Garden: ${gardenName}`,
    `Garden path: ${gardener.layout.garden(gardenName)}`,
    `Active flower path: ${gardener.layout.flower(gardenName, activeFlowerName)}`,
    `Current step ${currentStepIndex}: ${step?.id ?? "unknown"}`,
    ...(step ? [`Command: ${step.command}`] : []),
    ...(queuedWorkflowIds.length > 0 ? [`Queued: ${queuedWorkflowIds.join(" | ")}`] : []),
  ];
  return { text: lines.join("\n"), level: step ? "info" : "warning" };
}

export function listReport({ layout, session }: Gardener): Report {
  const { states, unreadable } = listOwners(layout);
  const lines = states.map(({ id, gardenName, activeFlowerName, sessionId }) => {
    const owner = sessionId === session.sessionId ? "current session" : `stale/other session ${sessionId}`;
    return `${id} — ${gardenName} (${owner})\n  ${layout.flower(gardenName, activeFlowerName)}`;
  });
  if (lines.length === 0) lines.push("No active workflows.");
  const inactive = layout.gardenNames().filter((name) => !states.some(({ gardenName }) => gardenName === name));
  if (inactive.length > 0) lines.push(`Inactive gardens: ${inactive.join(", ")}`);
  lines.push(...unreadable.map(({ message }) => message));
  return { text: lines.join("\n"), level: unreadable.length > 0 ? "warning" : "info" };
}
