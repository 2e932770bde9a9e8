import { isCancel, text } from "@clack/prompts";
import { type NamedOption, optionsFrom } from "@workflows/core";

/** Gives `undefined` when the person names none, which leaves the run resumable. */
export async function askBudget(signal: AbortSignal): Promise<number | undefined> {
  const { type } = optionsFrom("resume").find(({ name }) => name === "budget") as NamedOption;
  const read = (typed: string): number | undefined => type.read(typed.trim()) as number | undefined;
  const typed = await text({
    message: "How many US dollars may these runs spend in all? Leave it empty if a model has no price.",
    defaultValue: "",
    validate: (given = "") => (given.trim() && read(given) === undefined ? `Type ${type.expected}` : undefined),
    signal,
  });
  return isCancel(typed) ? undefined : read(typed);
}
