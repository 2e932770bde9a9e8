import { describeError, restoreError, WorkflowError } from "../base/errors.ts";
import type { Model, Profile, ProgramTraits } from "../base/model.ts";
import { findProfile } from "../catalog/inputs.ts";
import { readModelReference, readProfile, readThinking } from "../catalog/profiles.ts";
import type { ModelChoice, ModelSource } from "../engine/models.ts";
import { Stop } from "../engine/stop.ts";
import type { Settings } from "../journal/entries.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";
import { unpricedModel } from "./budget.ts";

/** Decides which model each profile gets in a run, and loads the `Model` when it is first needed. */
export class Models implements ModelSource {
  readonly #settings: Settings;
  readonly #create: () => Promise<Model>;
  readonly #warn: (message: string) => void;
  readonly #chosen = new Map<string, Promise<string>>();
  readonly #programs = new Map<string, ProgramTraits>();
  #model?: Promise<Model>;

  constructor(settings: Settings, create: () => Promise<Model>, warn: (message: string) => void) {
    this.#settings = settings;
    this.#create = create;
    this.#warn = warn;
  }

  load(): Promise<Model> {
    this.#model ??= this.#create();
    return this.#model;
  }

  async profile(inputs: SavedInputs, name: string, choice: ModelChoice = {}): Promise<Profile> {
    const own = await readProfile(findProfile(inputs, name));
    const fallback = own.model && own.thinking ? own : await readProfile(findProfile(inputs, "default"));
    const thinking = choice.thinking ? readThinking(choice.thinking) : (own.thinking ?? fallback.thinking ?? "medium");
    const { model, models = {}, fallbackModel } = this.#settings;
    const configured = (profile: string): string | undefined =>
      Object.hasOwn(models, profile) ? models[profile] : undefined;
    const named =
      choice.override ?? model ?? choice.model ?? configured(name) ?? (own.model ? undefined : configured("default"));
    const source = own.model ? own : fallback;
    const reference = named ?? source.model;
    if (!reference)
      throw new WorkflowError("bad-profile", `the profile ${name} has no model; add model: <provider>/<id>`);

    const replaceable = !named && source.builtIn;
    try {
      const chosen = await this.#chooseOnce(reference, replaceable);
      // Otherwise a fault in it would show only in the night, when it is needed.
      if (fallbackModel !== undefined) await this.#chooseOnce(fallbackModel, false);
      for (const each of [chosen, fallbackModel ?? chosen]) this.#assertTools(each, name, own.session.tools);
      return { name, model: chosen, thinking, ...own.session };
    } catch (error) {
      throw Stop.failure(describeError(error));
    }
  }

  async check(inputs: SavedInputs, profiles: Iterable<string>, choice?: ModelChoice): Promise<void> {
    try {
      for (const name of profiles) await this.profile(inputs, name, choice);
    } catch (error) {
      throw error instanceof Stop && error.ending.status === "failed" ? restoreError(error.ending.error) : error;
    }
  }

  async close(): Promise<void> {
    await (await this.#model?.catch(() => undefined))?.close();
  }

  #assertTools(model: string, profile: string, tools: readonly string[]): void {
    if (tools.length === 0 || this.#programs.get(model)?.packageTools !== false) return;
    const message =
      `the profile ${profile} names ${tools.join(", ")}, and ${model} cannot have the tools of Pi packages; ` +
      "remove them from the profile, or give it one of Pi's models";
    throw new WorkflowError("unknown-tool", message);
  }

  #chooseOnce(reference: string, replaceable: boolean): Promise<string> {
    const key = `${replaceable} ${reference}`;
    const chosen = this.#chosen.get(key) ?? this.#choose(reference, replaceable);
    this.#chosen.set(key, chosen);
    return chosen;
  }

  /** What the user has chosen elsewhere, for a built-in profile whose own model they cannot use. */
  async #replacements(model: Model): Promise<[reference: string, what: string][]> {
    const [usersOwn, { models = {} }] = [await model.defaultModel(), this.#settings];
    const found: [string, string][] = usersOwn ? [[usersOwn, "your default Pi model"]] : [];
    for (const name of new Set(["default", "implementer", ...Object.keys(models)])) {
      if (models[name]) found.push([models[name], `the config's model for ${name} in its place`]);
    }
    return found;
  }

  async #choose(reference: string, replaceable: boolean): Promise<string> {
    const model = await this.load();
    let status = await model.lookUp(readModelReference(reference));
    let chosen = reference;
    for (const [other, what] of !status.usable && replaceable ? await this.#replacements(model) : []) {
      const replacement = await model.lookUp(other);
      if (!replacement.usable) continue;
      this.#warn(`${reference} has no credentials, so this run uses ${what}, ${other}`);
      [status, chosen] = [replacement, other];
      break;
    }
    if (!status.usable) {
      const others = status.code === "agent-unsupported" ? [] : await model.otherAgents?.();
      throw others?.length ? offering(status, others) : restoreError(status);
    }
    const { priced, program } = status;
    const hasBudget = this.#settings.budget !== undefined;
    if (!priced && hasBudget) throw restoreError(unpricedModel(chosen, program?.priceRemedy));
    if (program?.listPrices && hasBudget && !this.#programs.has(chosen))
      this.#warn(`the budget counts the tokens of ${chosen} at list prices, whatever your plan charges for them`);
    if (program) this.#programs.set(chosen, program);
    return chosen;
  }
}

function offering({ code, message }: { code: string; message: string }, others: string[]): WorkflowError {
  const offer = `or use the agent that you are logged in to, with ${others.map((one) => `--model ${one}`).join(" or ")}`;
  const remedies = others.map((model) => ({ purpose: "continue on that agent", flags: { model } }));
  return new WorkflowError(code, `${message}\n${offer}`, { remedies });
}
