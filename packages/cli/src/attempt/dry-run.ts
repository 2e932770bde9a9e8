import { previewBacklog, type StartOptions } from "@workflows/core";
import { EXIT } from "../input/command.ts";
import { plain, print, printJson } from "../output/print.ts";

/** Lists what a backlog would take. */
export async function dryRun(reference: string, options: StartOptions, json: boolean): Promise<number> {
  const preview = await previewBacklog(reference, options);
  const { format, items, notes } = preview;
  if (json) printJson(preview);
  else {
    const rows = items.flatMap(({ name, subject, after, files }, index) => [
      `${String(index + 1).padStart(String(items.length).length)}. ${name}: ${subject}`,
      ...(after.length > 0 ? [`     after ${after.join(", ")}`] : []),
      ...(files.length > 0 ? [`     with ${files.join(", ")}`] : []),
    ]);
    print(`${items.length} ${items.length === 1 ? "item" : "items"}, read as ${format}`, ...rows.map(plain), ...notes);
  }
  return EXIT.ok;
}
