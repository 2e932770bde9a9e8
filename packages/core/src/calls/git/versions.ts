import type { Version } from "@workflows/git";
import { onCheckout } from "./operation.ts";

/**
 * The given version comes first, unless it is smaller than the original. A copy lacks the edits that another change
 * had made too, and that change may not be under it next time.
 */
export const VERSIONS = onCheckout({ needs: ["from", "head"] }, async (checkout, given) => {
  const [own, ...others] = (await checkout.versionsOf(given)) as [Version, ...Version[]];
  const all = others.length > 0 ? await checkout.allVersions() : [];
  const original = others.find((one) => all.some(({ of }) => of === one.head));
  if (!original) return [own, ...others];

  async function sizeOf({ from, head: to }: Version): Promise<number> {
    const [files, lines] = await Promise.all([checkout.changes({ from, to }), checkout.changedLines({ from, to })]);
    return lines.reduce((sum, { added, removed }) => sum + added.length + removed.length, files.length);
  }
  const isSmaller = (await sizeOf(own)) < (await sizeOf(original));
  return [...new Set([isSmaller ? original : own, own, ...others])];
});
