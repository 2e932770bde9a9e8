import { LIMITS } from "../../base/limits.ts";
import { onCheckout } from "./operation.ts";

export const TICK = onCheckout({ first: "commit", needs: ["file", "format", "marks"] }, async (checkout, given) => {
  const { commit, file } = given;
  const { ticked } = await import("../../catalog/lists/read.ts");
  const before = await checkout.read(commit, file, LIMITS.backlogBytes);
  const after = before && ticked(before, given);
  if (!after || after === before || after.includes("\uFFFD")) return commit;
  return checkout.overlay({ onto: commit, from: commit, paths: [], texts: { [file]: after } });
});
