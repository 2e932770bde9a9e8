import type { VNode } from "preact";
import { count } from "../../output/amounts.ts";
import type { Report } from "../read-report.ts";
import { CallLink, Note, Time } from "./parts.tsx";

const LINES = 2000;
/** In characters. */
const LINE_LENGTH = 4000;

/** The log lines and warnings of the run and its children, and what the user sent it. */
export function log({ entries }: Report): VNode | undefined {
  const said = entries.flatMap((entry) =>
    entry.type === "log" || entry.type === "warning" || entry.type === "steer" ? [entry] : [],
  );
  if (said.length === 0) return undefined;
  return (
    <>
      {said.length > LINES && (
        <Note>{count(said.length - LINES)} earlier lines are left out; workflows log prints them.</Note>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ol class="card lines" tabIndex={0} aria-label="Log lines">
        {said.slice(-LINES).map((entry) => {
          const { type, text, at, call } = entry;
          return (
            <li key={entry} class={type}>
              <Time at={at} style="clock" />
              <pre>
                {call.id > 0 && <CallLink call={call}>{`#${call.id} ${call.label}`}</CallLink>}
                {call.id > 0 && " "}
                {type !== "log" && <b>{type}: </b>}
                {text.length > LINE_LENGTH ? `${text.slice(0, LINE_LENGTH)}…` : text}
              </pre>
            </li>
          );
        })}
      </ol>
    </>
  );
}
