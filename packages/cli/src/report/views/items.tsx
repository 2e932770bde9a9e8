import type { VNode } from "preact";
import { money } from "../format.ts";
import { type Item, itemsOf } from "../items.ts";
import type { Report } from "../read-report.ts";
import { qualified, toneOfWord } from "../verdict.ts";
import type { Additions } from "./additions.ts";
import { Badge, Note, sentence } from "./parts.tsx";

const REASON_LENGTH = 300;

/** In the app an item leads to the page of its run, and in a saved page to its rounds. */
export function items({ run, children, brief }: Report, app?: Additions): VNode | undefined {
  const { hrefOf, itemActions } = app ?? {};
  const { items: all, queue } = itemsOf(run, brief);
  if (all.length === 0) return undefined;
  const ships = new Set(children.map(({ call }) => call));
  const link = ({ title, call, runId }: Item): VNode => {
    const href = hrefOf && runId ? hrefOf(runId) : call && `#${ships.has(call) ? "ship" : "call"}-${call.id}`;
    return href ? <a href={href}>{title}</a> : <span>{title}</span>;
  };
  const [scored, priced] = [all.some(({ score }) => score !== undefined), all.some(({ cost }) => cost !== undefined)];
  const tally = [...Map.groupBy(all, ({ status }) => status)].map(([status, own]) => `${own.length} ${status}`);
  return (
    <>
      <Note>{tally.join(", ")}</Note>
      <div class="card">
        <table class="items">
          <thead>
            <tr>
              <th>Item</th>
              <th class="left">Status</th>
              {scored && <th>Score</th>}
              {priced && <th class="wide">Cost</th>}
            </tr>
          </thead>
          <tbody>
            {all.map((item) => {
              const { name, status, reason = "", after = [], score, cost, doubted } = item;
              // The reason of a landing says whether an agent changed the work on the way.
              const explained = toneOfWord(status) !== "good" || doubted || /^(landed|on branch)$/.test(status);
              return (
                <tr key={item}>
                  <th scope="row">
                    {link(item)}{" "}
                    <small>{name && `(${name}${after.length > 0 ? `, after ${after.join(", ")}` : ""})`}</small>
                    {explained && reason && <p class="note">{sentence(reason.slice(0, REASON_LENGTH))}</p>}
                    {item.brief && itemActions?.(item.brief)}
                  </th>
                  <td class="left">
                    <Badge word={qualified(status, doubted)} />
                  </td>
                  {scored && <td>{score?.toFixed(2)}</td>}
                  {priced && <td class="wide">{cost !== undefined && money(cost)}</td>}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {queue && <h3>Merge queue</h3>}
      {queue?.length === 0 && <Note>No item waits to land.</Note>}
      {queue && queue.length > 0 && (
        <ol class="card queue">
          {queue.map((item) => (
            <li key={item}>
              {link(item)} <Badge word={item.status} />
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
