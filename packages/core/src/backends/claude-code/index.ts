import { rmSync } from "node:fs";
import type { ModelStatus } from "../../base/model.ts";
import { assertVersion, loggedOut } from "../program/identity.ts";
import { nearestEffort, type Program } from "../program/program.ts";
import { Control } from "./control.ts";
import { CLAUDE_CODE } from "./identity.ts";
import { Meter } from "./meter.ts";
import type { Initialized } from "./protocol.ts";
import { ClaudeSession } from "./session.ts";
import { writeSession } from "./session-file.ts";

/** It lowers one that the model lacks. */
const EFFORTS = ["low", "medium", "high", "xhigh", "max"];

export const claudeCode: Program = {
  async lookUp(model, host) {
    const control = new Control(host, model);
    const status = await control.link.opening(async () => {
      const found = statusOf(model, await control.initialize());
      await new Meter(control).newCost();
      return found;
    });
    await control.link.close();
    return status;
  },

  async start({ model, thinking, instructions, tools, past, signal }, host) {
    const file = past.length > 0 ? writeSession(host.folder, past) : undefined;
    const args = [`--effort=${nearestEffort(thinking, EFFORTS)}`, ...(file ? [`--resume=${file}`] : [])];
    const control = new Control(host, model, args, tools);
    try {
      await control.link.opening(() => control.initialize(instructions), signal);
    } finally {
      if (file) rmSync(file, { force: true });
    }
    const names = tools.map(({ name }) => name);
    return new ClaudeSession(control, model, names);
  },
};

function statusOf(model: string, { claude_code_version, account, models }: Initialized): ModelStatus {
  const version = assertVersion(CLAUDE_CODE, claude_code_version);
  const { tokenSource, apiKeySource, apiProvider = "firstParty" } = account;
  const direct = apiProvider === "firstParty";
  if (direct && tokenSource === "none" && !apiKeySource) return loggedOut(CLAUDE_CODE);
  // It takes any name, and lists one that it does not know as a custom model.
  const isCustom = ({ value, resolvedModel = value, description }: Initialized["models"][number]): boolean =>
    description === "Custom model" && !resolvedModel.includes("claude");
  if (direct && models.some((row) => row.value === model && isCustom(row))) {
    const known = models.flatMap((row) => (isCustom(row) ? [] : row.value)).join(", ");
    const message = `unknown model claude-code/${model}; name one of ${known}, or a full id that starts with claude-`;
    // Error unknown-model: The agent has no such model.
    return { usable: false, code: "unknown-model", message };
  }
  const about = `Claude Code ${version}, with ${direct ? (apiKeySource ?? "its own login") : apiProvider}`;
  // It would count such a model at another's price. The one that its settings choose has a row beside `default`.
  const guessed = models.find(({ value, resolvedModel = value, description }) =>
    description === "Custom model"
      ? [value, "default"].includes(model)
      : value === model && !resolvedModel.includes("claude"),
  );
  const priceRemedy = `upgrade Claude Code to one that knows ${guessed?.resolvedModel ?? model}`;
  const program = { about, packageTools: false, listPrices: true, priceRemedy };
  // A cloud provider's names for a model do not tell whether it is known.
  return { usable: true, priced: !direct || !guessed, program };
}
