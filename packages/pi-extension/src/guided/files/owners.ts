// A session owns a garden while its active state file names that garden.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { GuidedError } from "../base/errors.ts";
import type { Position } from "../machine/moves.ts";
import { entries, type Layout } from "./layout.ts";
import { type ActiveState, readActive, type Session, writeActive } from "./records.ts";

export interface Owners {
  states: (ActiveState & { file: string })[];
  unreadable: Error[];
}

export function listOwners(layout: Layout): Owners {
  const owners: Owners = { states: [], unreadable: [] };
  for (const { name } of entries(layout.sessions).filter(({ name }) => name.endsWith(".json"))) {
    const file = join(layout.sessions, name);
    try {
      const state = readActive(file);
      if (state) owners.states.push({ ...state, file });
    } catch (error) {
      owners.unreadable.push(error as Error);
    }
  }
  return owners;
}

/** Throws unless it is certain that no other session has the garden. */
export function checkUnowned(layout: Layout, gardenName: string, { sessionId }: Session): void {
  const { states, unreadable } = listOwners(layout);
  // On macOS and Windows, names that differ only in case are one folder.
  const owner = states.find(
    (state) => state.file !== layout.session(sessionId) && state.gardenName.toLowerCase() === gardenName.toLowerCase(),
  );
  if (owner)
    throw new GuidedError(
      "garden-in-use",
      `Garden ${owner.gardenName} is active in another Pi session. Run /wf stop there; if it is closed, reopen it with: pi --session ${owner.sessionId}\nIf that session is gone for good, delete ${owner.file}`,
    );
  // An unreadable file may be the owner's, but not of a garden that has yet to be planted.
  if (unreadable[0] && layout.flowerNames(gardenName).length > 0) throw unreadable[0];
}

/**
 * Takes the garden and runs `then`, or leaves it free. The claim is written before the search for rivals, so of two
 * sessions that race at least one sees the other and backs off, and there is no lock for a kill to leave behind.
 */
export function claim(layout: Layout, session: Session, position: Position, then: () => void): void {
  writeActive(layout, session, position);
  try {
    checkUnowned(layout, position.gardenName, session);
    then();
  } catch (error) {
    release(layout, session);
    throw error;
  }
}

export function release(layout: Layout, { sessionId }: Session): void {
  rmSync(layout.session(sessionId), { force: true });
}
