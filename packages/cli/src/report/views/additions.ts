import type { Brief } from "@workflows/core";
import type { ComponentChildren, VNode } from "preact";

/** What the app adds to the page of a run. */
export interface Additions {
  hrefOf(runId: string): string;
  /** Goes below the evidence. */
  actions: ComponentChildren;
  /** Goes into an item's row. */
  itemActions(item: Brief): ComponentChildren;
  /** Goes below the diff, whose lines then take comments. */
  review?: { title: string; body: VNode };
  /** Goes into the bar of sections. */
  shortcut?: ComponentChildren;
}
