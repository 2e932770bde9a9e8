export { StoreError, type StoreErrorCode } from "./errors.ts";
export { FORMAT_VERSION } from "./migrations.ts";
export { createStore, memoryStore, openStore } from "./open.ts";
export { acquireLock, isLocked, type Lock } from "./run-lock.ts";
export type { Entry, NewEntry, Query, Store } from "./store.ts";
