import { isDeepStrictEqual } from "node:util";
import { GuidedError } from "../base/errors.ts";
import { quoted } from "../base/names.ts";
import { matching, mismatch } from "../base/shape.ts";
import type { WorkflowDefinition, WorkflowerCommandDefinition } from "../base/types.ts";
import { checkedDefinition } from "./definition.ts";

interface Registry {
  workflows: Map<string, WorkflowDefinition>;
  commands: Map<string, WorkflowerCommandDefinition>;
  /** Private skill folders, by the `package.json` that lists them. */
  skillFolders: Map<string, string[]>;
  /** What was registered before the last reload. Its author may have edited it since. */
  replaceable: WeakSet<object>;
  listeners: Set<(workflow: WorkflowDefinition) => void>;
}

/** One value for every copy of this package in the process. Copies differ in version, so its shape may only grow. */
export function processWide<T>(name: string, create: () => T): T {
  const slots = globalThis as Record<symbol, T | undefined>;
  const key = Symbol.for(`@workflows/pi-extension/guided/${name}`);
  slots[key] ??= create();
  return slots[key];
}

export function registry(): Registry {
  return processWide("registry", () => ({
    workflows: new Map(),
    commands: new Map(),
    skillFolders: new Map(),
    replaceable: new WeakSet(),
    listeners: new Set(),
  }));
}

/** Registers all of them or none. Registering an equal definition again does nothing. */
export function registerWorkflows(definitions: readonly WorkflowDefinition[]): void {
  if (!Array.isArray(definitions))
    // Error invalid-workflow: A workflow's definition is invalid.
    throw new GuidedError(
      "invalid-workflow",
      "registerWorkflows takes a list. For one workflow, call registerWorkflow.",
    );
  const { workflows, replaceable, listeners } = registry();
  const added = new Map<string, WorkflowDefinition>();
  for (const workflow of definitions.map(checkedDefinition)) {
    const known = added.get(workflow.id) ?? workflows.get(workflow.id);
    if (!known || replaceable.has(known)) added.set(workflow.id, workflow);
    else if (!isDeepStrictEqual(known, workflow))
      // Error duplicate-workflow: Two different workflows have one id.
      throw new GuidedError(
        "duplicate-workflow",
        `Workflow "${workflow.id}" is already registered with a different definition. Give one of them another id.`,
      );
  }
  for (const workflow of added.values()) {
    workflows.set(workflow.id, workflow);
    for (const listener of listeners) listener(workflow);
  }
}

export function registerWorkflow(definition: WorkflowDefinition): void {
  registerWorkflows([definition]);
}

/** A command that steps can name, and that Pi and its user never see. */
export function registerWorkflowerCommand(command: WorkflowerCommandDefinition): void {
  const problem = mismatch(command, {
    name: [matching(/^[^\s/]\S*$/), "one word with no leading slash"],
    handler: [(handler) => typeof handler === "function", "a function"],
  });
  if (problem)
    // Error invalid-command: A private command's definition is invalid.
    throw new GuidedError("invalid-command", `Invalid private command ${quoted(command?.name)}: ${problem}.`);
  const { commands, replaceable } = registry();
  const known = commands.get(command.name);
  // Pi evaluates a module again for each extension that imports it, so equal handlers are different objects.
  if (known && !replaceable.has(known) && String(known.handler) !== String(command.handler))
    // Error duplicate-command: Two different private commands have one name.
    throw new GuidedError(
      "duplicate-command",
      `Private command "${command.name}" is already registered with a different handler. Rename one of them.`,
    );
  replaceable.delete(command);
  commands.set(command.name, command);
}

/** Nothing is removed, because a package that registers on import may not be imported again. */
export function allowReplacements(): void {
  const { workflows, commands, replaceable } = registry();
  for (const known of [...workflows.values(), ...commands.values()]) replaceable.add(known);
}

export function findWorkflow(id: string): WorkflowDefinition | undefined {
  return registry().workflows.get(id);
}

/** The workflow, if `caller` may start it. */
export function invocableWorkflow(id: string, caller: "user" | "model"): WorkflowDefinition {
  const workflow = findWorkflow(id);
  if (workflow && workflow[`${caller}Invocable`] !== false) return workflow;
  if (workflow)
    // Error not-user-invocable: A user may not start this workflow.
    // Error not-model-invocable: The model may not start this workflow.
    throw new GuidedError(
      `not-${caller}-invocable`,
      caller === "user"
        ? `Workflow ${id} is not user-invocable: only a handoff from another workflow can start it.`
        : `Workflow ${id} is not model-invocable, so a handoff cannot start it.`,
    );
  const ids = invocableIds(caller);
  const remedy = ids.length > 0 ? `Available: ${ids.join(", ")}.` : "Install a Pi package that registers one.";
  // Error unknown-workflow: No workflow has that name.
  throw new GuidedError("unknown-workflow", `Unknown workflow ${quoted(id)}. ${remedy}`);
}

export function invocableIds(caller: "user" | "model"): string[] {
  return [...registry().workflows.values()]
    .filter((workflow) => workflow[`${caller}Invocable`] !== false)
    .map(({ id }) => id)
    .sort();
}
