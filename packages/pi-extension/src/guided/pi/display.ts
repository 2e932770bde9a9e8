import type { ExtensionContext, MessageRenderer } from "@mariozechner/pi-coding-agent";
import { findWorkflow } from "../catalog/registry.ts";
import type { MessageDetails } from "../machine/boundary.ts";
import type { Position } from "../machine/moves.ts";

/** Spells out control characters, so that no stored text becomes a terminal escape. */
function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function tell(ctx: ExtensionContext, message: string, level: "info" | "warning" | "error" = "info"): void {
  // Print mode drops notifications, and its stdout belongs to the model's answer.
  if (ctx.hasUI) ctx.ui.notify(plain(message), level);
  else process.stderr.write(`${plain(message)}\n`);
}

export function showFooter(ctx: ExtensionContext, position: Position | undefined): void {
  ctx.ui.setStatus("workflower", position && plain(footer(position)));
}

function footer({ id, gardenName, currentStepIndex }: Position): string {
  const workflow = findWorkflow(id);
  const step = workflow?.steps[currentStepIndex];
  if (!step) return `${id} — ${gardenName} · see /wf status`;
  const onward = (step.autoNext ?? workflow.autoNext) ? "auto" : "/next when done";
  return `${id} — ${gardenName} · ${step.id} (${currentStepIndex + 1}/${workflow.steps.length}) · ${onward}`;
}

export const renderLabel: MessageRenderer<MessageDetails> = ({ details }, _options, theme) => ({
  invalidate(): void {},
  render(width: number): string[] {
    // Pi stops with an error on a line that is too wide, so any character that might take two columns counts as two.
    let room = width - 2;
    let line = "";
    for (const char of plain(details?.label ?? "Workflow").replaceAll("\n", " ")) {
      room -= char < "\u1100" || char === "—" ? 1 : 2;
      if (room < 0) return [theme.fg("accent", ` ${line}…`.slice(0, Math.max(width, 0)))];
      line += char;
    }
    return [theme.fg("accent", ` ${line}`)];
  },
});
