// The forms by which a change is landed, dropped or continued.
import type { Action, Brief, Standing } from "@workflows/core";
import type { ComponentChildren, VNode } from "preact";
import { Form, Tick } from "./form.tsx";
import type { Site } from "./frame.tsx";

/** The first action of each kind. */
export type Offers = { [Kind in Action["kind"]]?: Action & { kind: Kind } };

interface Props {
  site: Site;
  standing: Standing;
}

export function offersOf({ actions }: Standing): Offers {
  return Object.fromEntries(actions.toReversed().map((one) => [one.kind, one]));
}

export function Decisions({ site, standing, beside }: Props & { beside: ComponentChildren }): VNode {
  const { land, drop, continue: rest } = offersOf(standing);
  const actionOf = (name: string): string => site.href(`/runs/${standing.run}/${name}`);
  const isUnread = standing.doubts.length > 0 && !land?.pr;
  const canPush = standing.actions.some((one) => one.kind === "land" && one.push);
  return (
    <>
      {rest && (
        <Form
          id="continue"
          action={actionOf("continue")}
          button={rest.purpose}
          busy="Starting…"
          beside={
            <>
              <input type="hidden" name="run" value={rest.run} />
              {rest.split && <input type="hidden" name="split" value="on" />}
            </>
          }
        />
      )}
      {land && (
        <Form
          id={land.force ? "land-forced" : isUnread ? "land-read" : "land"}
          action={actionOf("land")}
          button={land.pr ? "Open a pull request" : "Land"}
          busy="Starting the landing…"
          quiet={isUnread}
          endsReview
          beside={
            <>
              {beside}
              <input type="hidden" name="runs" value={land.runs.join(" ")} />
              {land.pr && <input type="hidden" name="pr" />}
              {isUnread && (
                <Tick name={land.force ? "force" : "read"} required>
                  {land.force ? "Land it despite its score or its check" : "I have read the points above"}
                </Tick>
              )}
              {!land.pr && (
                <Tick name="push">{land.push ? "Push, as it is in a clone" : "Land on the remote, and push"}</Tick>
              )}
              {!land.pr && canPush && <Tick name="pr">Open a pull request in place of landing</Tick>}
            </>
          }
        />
      )}
      {drop && (
        <Form
          id={drop.undo ? "undo" : "drop"}
          action={actionOf("drop")}
          button={drop.undo ? "Take the drop back" : "Drop"}
          busy="Starting…"
          quiet
          beside={
            drop.undo ? (
              <input type="hidden" name="undo" />
            ) : (
              <input name="because" aria-label="Why you drop it" placeholder="Why, if you like" />
            )
          }
        />
      )}
    </>
  );
}

/** One that has to be read first lands only from its own page. */
export function ItemActions({ site, item: { standing } }: { site: Site; item: Brief }): VNode {
  const { land, drop, revise } = offersOf(standing);
  const { run, state } = standing;
  const form = (name: string, button: string, field?: string): VNode => (
    <Form
      id={`${field ?? name}-${run}`}
      action={site.href(`/runs/${run}/${name}`)}
      button={button}
      busy="Starting…"
      quiet
      beside={field && <input type="hidden" name={field} />}
    />
  );
  return (
    <div class="item-actions">
      {land && state === "ready" && !land.push && form("land", "Land")}
      {revise && (
        <a class="button" href={`${site.href(`/runs/${run}`)}${state === "read-first" ? "" : "#revise"}`}>
          {state === "read-first" ? "Read it" : revise.purpose}
        </a>
      )}
      {drop && (drop.undo ? form("drop", "Take the drop back", "undo") : form("drop", "Drop"))}
    </div>
  );
}
