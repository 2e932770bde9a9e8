/** Undoes one hold. Calling it again does nothing. */
export type Release = () => void;

/**
 * Replaces a function that belongs to the program that embeds us, for as long as somebody holds the patch. The result
 * takes a hold. A replacement must pass on the calls that are not ours, since a library may have kept it.
 */
export function hostPatch<Owner extends object, Key extends keyof Owner>(
  find: () => Owner,
  key: Key,
  replace: (original: Owner[Key]) => Owner[Key],
): () => Release {
  let holders = 0;
  let undo = (): void => {};

  function apply(): void {
    const owner = find();
    const before = Object.getOwnPropertyDescriptor(owner, key);
    const ours = replace(owner[key]);
    owner[key] = ours;
    undo = () => {
      // The host has since put a function of its own there, and that stays.
      if (owner[key] !== ours) return;
      if (before) Object.defineProperty(owner, key, before);
      else delete owner[key];
    };
  }

  return () => {
    if (holders++ === 0) apply();
    let held = true;
    return () => {
      if (held && --holders === 0) undo();
      held = false;
    };
  };
}
