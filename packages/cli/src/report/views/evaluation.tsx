import type { Standing } from "@workflows/optimize";
import type { VNode } from "preact";
import { type Cell, evaluationOf } from "../evaluation.ts";
import { elapsed, money } from "../format.ts";
import type { Report } from "../read-report.ts";
import type { Additions } from "./additions.ts";
import { Badge, Note } from "./parts.tsx";

/** The plot's frame, in the units of its view box. */
const [LEFT, RIGHT, TOP, BOTTOM] = [48, 440, 14, 214];
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const LINE = 15;

export function candidates({ run }: Report): VNode | undefined {
  const standings = evaluationOf(run)?.standings.filter(({ tasks }) => tasks > 0);
  if (!standings?.length) return undefined;
  const priced = standings.filter(({ cost }) => cost !== null);
  return (
    <div class="standings">
      {priced.length > 0 && (
        <div class="card">
          <Plot standings={priced} />
        </div>
      )}
      <div>
        <div class="card">
          <table>
            <thead>
              <tr>
                <th>Candidate</th>
                <th>Solved</th>
                <th>Cost</th>
                <th class="wide">Time</th>
                <th>Ready, but failed</th>
              </tr>
            </thead>
            <tbody>
              {standings.map(({ name, tasks, solved, costPerSolved, secondsPerSolved, ready, readyButFailed }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>{`${solved} of ${tasks}`}</td>
                  <td>{solved > 0 && money(costPerSolved)}</td>
                  <td class="wide">{secondsPerSolved !== null && elapsed(1000 * secondsPerSolved)}</td>
                  <td>{`${readyButFailed} of ${ready}`}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <Note>
          Cost and time are for each solved task, and include what the other tasks used. In the plot, a line is the 95%
          interval of the share that is solved.
          {priced.length < standings.length && " A candidate whose model has no price is left out of it."}
        </Note>
      </div>
    </div>
  );
}

function Plot({ standings }: { standings: Standing[] }): VNode {
  const costOf = ({ cost, tasks }: Standing): number => (cost ?? 0) / tasks;
  const most = Math.max(...standings.map(costOf)) || 1;
  const unit = 10 ** Math.floor(Math.log10(most / 4));
  const widest = 4 * unit * Math.ceil((1.1 * most) / 4 / unit);
  const x = (cost: number): number => LEFT + ((RIGHT - LEFT) * cost) / widest;
  const y = (share: number): number => BOTTOM - (BOTTOM - TOP) * share;
  // From the top down, so that the names of candidates with the same result stand below each other.
  const labels: { x: number; y: number }[] = [];
  const dots = standings
    .map((standing) => ({ standing, x: x(costOf(standing)), y: y(standing.solved / standing.tasks) }))
    .sort((a, b) => a.y - b.y)
    .map((dot) => {
      const near = labels.filter((other) => Math.abs(other.x - dot.x) < 110);
      const step = dot.y > BOTTOM - 2 * LINE ? -LINE : LINE;
      const label = { x: dot.x, y: Math.min(dot.y + 4, BOTTOM - 6) };
      while (near.some((other) => Math.abs(other.y - label.y) < LINE)) label.y += step;
      labels.push(label);
      return { ...dot, label, isLeft: dot.x > (LEFT + RIGHT) / 2 };
    });
  return (
    <svg class="solved-plot" viewBox="0 0 470 256" role="img" aria-label="Tasks solved against the cost of a task">
      {TICKS.map((share) => (
        <g key={share} class="ticks">
          <line x1={LEFT} x2={RIGHT} y1={y(share)} y2={y(share)} />
          <text x={LEFT - 8} y={y(share) + 4} text-anchor="end">{`${100 * share}%`}</text>
          <text x={x(share * widest)} y={BOTTOM + 18} text-anchor="middle">
            {`$${(share * widest).toFixed(Math.max(2, -Math.round(Math.log10(unit))))}`}
          </text>
        </g>
      ))}
      <text x={(LEFT + RIGHT) / 2} y={BOTTOM + 36} text-anchor="middle">
        Tasks solved, against the mean cost of a task
      </text>
      {dots.map(({ standing: { name, solvedInterval }, label, isLeft, ...at }) => (
        <g key={name} class="candidate">
          <line x1={at.x} x2={at.x} y1={y(solvedInterval[0])} y2={y(solvedInterval[1])} />
          <circle cx={at.x} cy={at.y} r="5" />
          <text x={at.x + (isLeft ? -9 : 9)} y={label.y} text-anchor={isLeft ? "end" : "start"}>
            {name.length > 28 ? `${name.slice(0, 27)}…` : name}
          </text>
        </g>
      ))}
    </svg>
  );
}

/** In the app a cell leads to the page of its run, and in a saved page to its rounds. */
export function taskGrid({ run, children }: Report, app?: Additions): VNode | undefined {
  const evaluation = evaluationOf(run);
  if (!evaluation) return undefined;
  const ships = new Set(children.map(({ call }) => call));
  function link({ trial: { runId, status, solved, ready }, call }: Cell): VNode {
    const failed = ready ? "ready, but failed" : status === "shipped" ? "tests fail" : status;
    const href = app ? app.hrefOf(runId) : call && `#${ships.has(call) ? "ship" : "call"}-${call.id}`;
    return (
      <a href={href}>
        <Badge word={solved ? "solved" : failed} tone={solved ? "good" : ready ? "bad" : "mixed"} />
      </a>
    );
  }
  return (
    <div class="card task-grid">
      <table>
        <thead>
          <tr>
            <th>Task</th>
            {evaluation.standings.map(({ name }) => (
              <th key={name} class="left">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {evaluation.tasks.map(({ name, subject, cells, isUnsolved }) => (
            <tr key={name}>
              <th scope="row" title={name}>
                {subject}
                {isUnsolved && <Note>No candidate solved it. Its tests may need a name that its text never gave.</Note>}
              </th>
              {cells.map((cell, index) => (
                <td key={evaluation.standings[index]?.name} class="left">
                  {cell ? link(cell) : <Badge word="not scored" tone="plain" />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
