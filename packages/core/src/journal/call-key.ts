import { hash } from "../base/on-demand.ts";

/** An identity up to this long is its own key. It starts with a bracket, so no hash equals it. */
const PLAIN_LENGTH = 64;

/**
 * Gives the function that turns a call's JSON text into its key. Saved results may hold paths under any runs directory
 * that the run has lived in, so all of those count as the same place.
 */
export function callKeys(runsDirs: Iterable<string>): (identity: string) => string {
  const prefixes = [...new Set(runsDirs)]
    .map((dir) => JSON.stringify(`${dir}/`).slice(1, -1))
    .sort((a, b) => b.length - a.length);
  return (identity) => {
    const portable = prefixes.reduce((text, prefix) => text.replaceAll(prefix, "\0"), identity);
    return portable.length <= PLAIN_LENGTH ? portable : hash("sha256", portable, "base64url").slice(0, 22);
  };
}
