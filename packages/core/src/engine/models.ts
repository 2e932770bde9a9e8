import type { Model, Profile } from "../base/model.ts";
import type { SavedInputs } from "../journal/saved-inputs.ts";

export interface ModelChoice {
  model?: string;
  /** That of a child run, which wins over `--model` too. */
  override?: string;
  thinking?: string;
}

/** Where an attempt gets its models. */
export interface ModelSource {
  load(): Promise<Model>;
  /** A profile with a model that is ready for use. A model that is not throws a `Stop`, which no script can catch. */
  profile(inputs: SavedInputs, name: string, choice?: ModelChoice): Promise<Profile>;
  /** Fails before anything is spent if one of the profiles could not take a turn. */
  check(inputs: SavedInputs, profiles: Iterable<string>, choice?: ModelChoice): Promise<void>;
}
