import { type Action, commandOf } from "@workflows/core";
import { plain } from "../output/print.ts";
import { programName } from "../output/program-name.ts";
import { colors, printStyled } from "./style.ts";

/** As this user has to type it. */
export function typedCommand(action: Action): string {
  return commandOf(action, { short: true }).replace(/^workflows/, programName);
}

/** Each command has a line of its own, which the terminal wraps, so that it can be copied whole. */
export function printSteps(actions: readonly Action[]): void {
  const lines = actions.flatMap((action) => [
    colors.dim(plain(`${action.purpose}:`)),
    `  ${plain(typedCommand(action))}`,
  ]);
  if (lines.length > 0) printStyled(["", ...lines]);
}
