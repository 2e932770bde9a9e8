// The files that a run saves. These shapes are part of the store format.

/** A script, prompt or profile as a run saves it. */
export interface SavedFile {
  /** The name that messages use. */
  file: string;
  text: string;
  builtIn: boolean;
  foreign?: true;
  /** Why it could not be read. That matters only to a run that uses it. */
  problem?: string;
  /** The problem is its size. */
  tooLarge?: true;
  /** Of a prompt: the offset in `text` at which its inputs go, if that is not the end. */
  inputsAt?: number;
  /** For each specifier that it imports, the `file` of an entry in `modules`. */
  imports?: Record<string, string>;
}

/** The `inputs` entry: every file that a run may need, as it was when the run started. */
export interface SavedInputs {
  /** The workflow that runs. */
  main: SavedFile;
  scripts: Record<string, SavedFile>;
  /** What the scripts import, by `file`. */
  modules?: Record<string, SavedFile>;
  /** Their text is the instructions alone. */
  prompts: Record<string, SavedFile>;
  profiles: Record<string, SavedFile>;
  /** The scripts that `main` runs by a name that only its arguments give. */
  children?: string[];
  /** Where `main` and the replaced prompts were read, for a reload. */
  origin: { path: string; prompts?: string };
}
