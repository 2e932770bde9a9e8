import type { Reflection } from "../search/problem.ts";
import type { ShipEvaluation } from "./evaluate.ts";
import { splitFrontmatter } from "./item-file.ts";
import type { Item } from "./items.ts";

export async function reflect({ prompt, current, records }: Reflection<Item, ShipEvaluation>): Promise<string> {
  // JSON keeps the headings of a work item from passing for sections of the prompt. Of a check, only the outcome is told.
  const told = records.map(({ item, evaluation: { score, status, rounds, check, findings = [], memory = [] } }) => {
    return { item: item.text, score, status, rounds, check, findings, memory };
  });
  const reply = await agent(prompts.reflect({ prompt, current, records: JSON.stringify(told, null, 2) }));
  // A run drops a template's frontmatter and last `$@`, so a reply that differs only in those is unchanged.
  return splitFrontmatter(reply).body.replace(/(^|\n)[ \t]*\$@$/, "");
}
