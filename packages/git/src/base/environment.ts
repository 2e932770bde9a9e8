/**
 * The variables that tie Git to one repository. A process started by a hook inherits them, and would then act on that
 * repository wherever it runs. `GIT_CONFIG_COUNT` and `GIT_CONFIG_PARAMETERS` stay, since CI passes credentials in them.
 */
export const REPOSITORY_VARIABLES: readonly string[] = Object.freeze([
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NAMESPACE",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
]);

const PATHSPEC_VARIABLES = ["LITERAL", "GLOB", "NOGLOB", "ICASE"].map((mode) => `GIT_${mode}_PATHSPECS`);

export type Environment = Record<string, string | undefined>;

export const BASE_ENVIRONMENT: Environment = {
  ...Object.fromEntries([...REPOSITORY_VARIABLES, ...PATHSPEC_VARIABLES].map((name) => [name, undefined])),
  // Otherwise `git status` rewrites the index.
  GIT_OPTIONAL_LOCKS: "0",
  // Nobody is there to answer.
  GIT_TERMINAL_PROMPT: "0",
  GH_PROMPT_DISABLED: "1",
  // Some failures differ only in their message. Unlike LC_ALL, this leaves the character set of hooks alone.
  LANGUAGE: "en",
};

/** Adds Git settings to the inherited ones, and to those in `given`. Unlike `-c`, this passes through `gh` and allows `=` in a key. */
export function configEnvironment(config: Record<string, string>, given: Environment = {}): Environment {
  const env: Environment = {};
  let count = Number(given.GIT_CONFIG_COUNT ?? process.env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of Object.entries(config)) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count}`] = value;
    env.GIT_CONFIG_COUNT = String(++count);
  }
  return env;
}
