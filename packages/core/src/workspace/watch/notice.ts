/** Something of the user's that changed while an agent worked. */
export interface Notice {
  /** The same for the same change, whichever turn saw it. */
  key: string;
  /** What changed, and how to get it back. */
  text: string;
}

const LISTED = 8;

export function listed(names: readonly string[]): string {
  const more = names.length > LISTED ? ` and ${names.length - LISTED} more` : "";
  return names.slice(0, LISTED).join(", ") + more;
}
