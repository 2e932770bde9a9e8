import { doctor as diagnose } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, noPositionals } from "../input/flags.ts";
import { packages } from "../input/packages.ts";
import { print, printError, printJson } from "../output/print.ts";

export const doctor: Command = {
  syntax: "doctor",
  description: "Check Node, Git, the model's credentials, gh and the config, without a model request",
  flags: {
    model: { value: "provider/id", description: "Check this model in place of those of the profiles" },
    run: { description: "Also run the install, the set-up and the check once, and time them" },
    json: JSON_FLAG,
  },
  async run(parsed, context) {
    noPositionals(parsed);
    const run = parsed.switches.has("run");
    if (run) printError("running the project's commands in a fresh checkout");
    const checks = await diagnose({ packages, run, model: parsed.values.model, signal: context.interruptible() });
    const ok = checks.every(({ status }) => status !== "failed");
    if (parsed.switches.has("json")) printJson({ ok, checks });
    else
      print(
        ...checks.map(
          ({ name, status, message }) => `${status.padEnd(8)}${name}: ${message.replaceAll("\n", "\n        ")}`,
        ),
      );
    return ok ? EXIT.ok : EXIT.failed;
  },
};
