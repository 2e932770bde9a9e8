export type { Change as ChangedFile, Committed, Feedback, Pending, Replayed, Version } from "@workflows/git";
export type { StageSettings } from "../options/table.ts";
export type { Doubt, Evidence, Finding, Mutants, Result, TestFacts, Weakening } from "../result.ts";
export type * from "./git.ts";
export type * from "./globals.ts";
export type * from "./runs.ts";
