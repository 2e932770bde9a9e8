export { type AddedSearch, type AddedText, committedAlready, copiedFiles, findAdded } from "./added.ts";
export { type CheckoutState, Lookout, type StashEntry } from "./lookout.ts";
export { Trust, type UntrustedHook } from "./trust.ts";
