import { relative } from "node:path";
import { checkConfinement, initProject, type ProjectFile, proposeModels } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { noPositionals } from "../input/flags.ts";
import { print, printError } from "../output/print.ts";

export const init: Command = {
  syntax: "init",
  description: "Write .workflows/ with a config, a first script, and types for your editor",
  flags: {},
  async run(parsed) {
    noPositionals(parsed);
    const obstacle = await checkConfinement({ cwd: "." }).catch((error: Error) => error.message);
    // A run or doctor says what is wrong with a config or with Pi's set-up.
    const { models, priced = true } = (await proposeModels().catch(() => undefined)) ?? {};
    const files = initProject({ confine: !obstacle, models, priced });
    print(...files.map(({ path, created }) => `${created ? "created" : "kept"} ${relative(".", path)}`));
    printError(...files.flatMap(advice));
    if (files.some(({ created, proposed }) => created && proposed)) {
      printError(
        obstacle
          ? `left "confine" off, so agents can read your credentials and reach any host; workflows doctor says why`
          : 'turned "confine" on: agents write only their own folder, and reach only your package registries',
        priced
          ? 'set a "budget" for each run, in US dollars; one that reaches it stops, and can be resumed with more'
          : 'set "maxRequests" for each run and no "budget", since the model of your agent has no known price',
      );
    }
    if (models)
      printError(
        agentAdvice(
          models,
          files.some(({ created, proposed }) => created && proposed),
        ),
      );
    print("try it with: workflows hello");
    return EXIT.ok;
  },
};

function agentAdvice(models: Record<string, string>, written: boolean): string {
  const [model] = Object.values(models);
  return written
    ? `Pi has no credentials, so "models" names ${model}, the agent that you are logged in to`
    : `Pi has no credentials; to use the agent that you are logged in to, add this to the config:\n  "models": ${JSON.stringify(models)}`;
}

function advice({ path, created, outdated, proposed }: ProjectFile): string[] {
  const file = relative(".", path);
  if (outdated) return [`${file} is not the one of this release; to renew it, delete it and run init again`];
  if (!proposed) return [];
  const lines = Object.entries(proposed).map(([key, command]) => `  "${key}": ${JSON.stringify(command)}`);
  const heading = created
    ? `${file} has these commands, going by the project's files; change them if they are wrong:`
    : `the project's files suggest adding this to ${file}:`;
  return [
    ...(lines.length > 0 ? [heading, ...lines] : []),
    ...(created && !proposed.check ? [`found no command that tests this project; add one to ${file} as "check"`] : []),
    // Cargo names each test in its output.
    ...(created && proposed.check && !proposed.testReport && proposed.check !== "cargo test"
      ? [
          'left "testReport" out, so no run can name the tests that are gone or skipped; set it if your check can write JUnit XML',
        ]
      : []),
  ];
}
