import type { AutocompleteItem } from "@mariozechner/pi-tui";
import { oneLine, shortId } from "../base/text.ts";
import { argumentsOf, type Listed, type ProjectRun, summaryOf } from "../run/catalog.ts";
import { ACTIONS } from "./actions.ts";
import { runLabel } from "./listings.ts";
import { splitWords } from "./words.ts";

export interface Known {
  workflows(): Promise<Listed[]>;
  runs(): Promise<ProjectRun[]>;
}

/** `also` is another spelling that selects it. */
type Choice = { word: string; description: string; also?: string };

/** Pi replaces all that was typed after `/workflow`, so each value starts with the words before the last. */
export async function complete(typed: string, known: Known): Promise<AutocompleteItem[] | null> {
  const before = typed.slice(0, Math.max(typed.lastIndexOf(" "), typed.lastIndexOf("\n")) + 1);
  const last = typed.slice(before.length);
  const choices = await choicesAfter(splitWords(before), last, known);
  // With the list open, Enter would complete the word again instead of sending the command.
  if (choices.some(({ word, also }) => word === last || also === last)) return null;
  const items = choices
    .filter(({ word, also }) => word.startsWith(last) || also?.startsWith(last))
    // A file's name can hold a terminal escape, and Pi's editor draws the value as it is.
    .filter(({ word }) => !/\p{Cc}/u.test(word))
    .map(({ word, description }) => ({
      value: before + (/\s/.test(word) ? JSON.stringify(word) : word),
      label: oneLine(word),
      description: oneLine(description),
    }));
  return items.length > 0 ? items : null;
}

async function choicesAfter([verb, name, ...rest]: string[], last: string, known: Known): Promise<Choice[]> {
  if (verb === undefined) return Object.entries(ACTIONS).map(([word, { description }]) => ({ word, description }));
  if (verb === "run" && name === undefined) {
    const workflows = (await known.workflows()).filter(({ hidden }) => !hidden);
    return [
      ...workflows.map((workflow) => ({ word: workflow.name, description: summaryOf(workflow) })),
      { word: "list", description: "List this project's runs" },
    ];
  }
  if (verb === "run" && last.startsWith("--")) {
    const workflow = (await known.workflows()).find((each) => each.name === name);
    const own = workflow
      ? argumentsOf(workflow).map(([key, { label, type }]) => [key, label === key ? type : label])
      : [];
    const flags = { model: "provider/id", budget: "US dollars", help: "show the usage", ...Object.fromEntries(own) };
    return Object.entries<string>(flags)
      .map(([key, description]) => ({ word: `--${key}`, description }))
      .filter(({ word }) => !rest.some((given) => given.split("=")[0] === word));
  }
  const takes = Object.hasOwn(ACTIONS, verb) ? ACTIONS[verb]?.takes : undefined;
  if (!takes || name !== undefined) return [];
  const runs = (await known.runs()).filter(takes);
  return runs.map((run) => ({ word: shortId(run.runId), also: run.runId, description: runLabel(run) }));
}
