import { existsSync } from "node:fs";
import { GuidedError } from "./base/errors.ts";
import type { WorkflowDefinition } from "./base/types.ts";
import { findWorkflow } from "./catalog/registry.ts";
import { cleanUpCompleted, type Remains, unknownGarden } from "./files/clean-up.ts";
import { Layout } from "./files/layout.ts";
import { checkUnowned, claim, release } from "./files/owners.ts";
import * as records from "./files/records.ts";
import type { Arrival, Flower, Position, RuntimeDefaults } from "./machine/moves.ts";
import * as moves from "./machine/moves.ts";

export interface Completion extends Remains {
  workflow: WorkflowDefinition;
  position: Position;
}

/** Makes one session's moves on disk. Each move reads all that it needs before it writes, so a refusal changes nothing. */
export class Gardener {
  readonly layout: Layout;
  readonly session: records.Session;

  constructor(cwd: string, session: records.Session) {
    this.layout = new Layout(cwd);
    this.session = session;
  }

  active(): Position | undefined {
    return records.readActive(this.layout.session(this.session.sessionId));
  }

  requireActive(): Position {
    const position = this.active();
    if (position) return position;
    throw new GuidedError(
      "no-active-workflow",
      "No active workflow. Start one with /wf:<workflow-id> <garden-name>, or run /wf resume <garden-name>.",
    );
  }

  /** Saves what matters to this session alone: its boundary and its failed attempts. */
  note(position: Position): void {
    records.writeActive(this.layout, this.session, position);
  }

  start(workflow: WorkflowDefinition, gardenName: string, queue: string[], defaults: RuntimeDefaults): Arrival {
    this.#checkIdle();
    const garden = { gardenName, queuedWorkflowIds: queue, runtimeDefaults: defaults, startedAt: records.now() };
    const { position, clearContext } = moves.start(workflow, garden);
    claim(this.layout, this.session, position, () => {
      const flowers = this.layout.flowerNames(gardenName);
      const completed = records.readResume(this.layout, gardenName)?.status === "completed";
      if (flowers.includes(position.activeFlowerName) || (flowers.length > 0 && !completed)) {
        const resume = completed ? "" : `continue it with /wf resume ${gardenName}, `;
        const remedy = `Pick another name, ${resume}or delete it with /wf clean ${gardenName}.`;
        // Error garden-exists: A garden already has that name.
        throw new GuidedError("garden-exists", `Garden ${gardenName} already exists. ${remedy}`);
      }
      records.plantFlower(this.layout, position);
      records.writeResume(this.layout, position, "active");
    });
    return { position, clearContext };
  }

  next(): Arrival | Completion {
    const from = this.requireActive();
    const workflow = registered(from.id);
    const move = moves.advance(workflow, from, this.#flower(from));
    if (move.kind === "pipe") {
      const position = this.#handOff(registered(move.workflowId), move.position, move.flower);
      return { position, clearContext: move.clearContext };
    }
    records.writeFlower(this.layout, move.flower);
    if (move.kind === "step") {
      this.#save(move.position);
      return move;
    }
    records.writeResume(this.layout, from, "completed");
    try {
      return { workflow, position: from, ...cleanUpCompleted(this.layout, from.gardenName, workflow) };
    } finally {
      // Last, so that no other session can plant this garden while it is being cleared.
      release(this.layout, this.session);
    }
  }

  /** A `queue` that is not empty replaces the garden's. */
  handOff(target: WorkflowDefinition, queue: string[] = []): Position {
    const from = this.requireActive();
    return this.#handOff(target, queue.length > 0 ? { ...from, queuedWorkflowIds: queue } : from, this.#flower(from));
  }

  stop(): Position {
    const position = this.requireActive();
    try {
      const { layout } = this;
      if (records.readResume(layout, position.gardenName)) records.writeResume(layout, position, "paused");
    } catch {
      // Stopping is the way out of a damaged garden, so it goes ahead. A resume names what is wrong.
    }
    release(this.layout, this.session);
    return position;
  }

  resume(gardenName: string, step?: string): Arrival {
    this.#checkIdle();
    checkUnowned(this.layout, gardenName, this.session);
    if (!existsSync(this.layout.garden(gardenName))) throw unknownGarden(this.layout, gardenName);
    const refusal = (code: string, reason: string): GuidedError =>
      new GuidedError(code, `Cannot resume ${gardenName}: ${reason}. /wf clean ${gardenName} deletes it.`);
    const saved = records.readResume(this.layout, gardenName);
    // Error not-resumable: The garden has nothing to resume.
    if (!saved) throw refusal("not-resumable", "it has no resume.json");
    // Error garden-completed: The garden is already completed.
    if (saved.status === "completed") throw refusal("garden-completed", "it is completed");
    const arrival = moves.resume(registered(saved.position.id), saved.position, step);
    const { id, activeFlowerName } = arrival.position;
    const flower = this.#flower(arrival.position);
    if (flower.workflowId !== id || flower.status !== "active")
      throw refusal("not-resumable", `${activeFlowerName}/index.json does not describe an active flower of ${id}`);
    claim(this.layout, this.session, arrival.position, () => this.#save(arrival.position));
    return arrival;
  }

  #handOff(target: WorkflowDefinition, from: Position, source: Flower): Position {
    const sequence = Math.max(...this.layout.flowerNames(from.gardenName).map((name) => Number.parseInt(name, 10))) + 1;
    const position = moves.handOff(target, from, source, sequence);
    // In this order, a kill at any point leaves the saved position on a flower that exists and is active.
    records.plantFlower(this.layout, position);
    this.#save(position);
    records.writeFlower(this.layout, { ...source, status: "handedOff" });
    return position;
  }

  #save(position: Position): void {
    records.writeResume(this.layout, position, "active");
    this.note(position);
  }

  #flower({ gardenName, activeFlowerName }: Position): Flower {
    // Every move rewrites resume.json, which must not happen to one that somebody's edit has broken.
    records.readResume(this.layout, gardenName);
    return records.readFlower(this.layout, gardenName, activeFlowerName);
  }

  #checkIdle(): void {
    const active = this.active();
    if (!active) return;
    const message = `Workflow ${active.id} is already active here, in garden ${active.gardenName}. Run /wf stop first.`;
    // Error workflow-active: A garden is already active here.
    throw new GuidedError("workflow-active", message);
  }
}

export function registered(id: string): WorkflowDefinition {
  const workflow = findWorkflow(id);
  if (workflow) return workflow;
  const message = `Workflow ${id} is not registered. Install its package and run /reload, or leave the garden with /wf stop.`;
  throw new GuidedError("unknown-workflow", message);
}
