import { onTestFinished, vi } from "vitest";
import { git, tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { onGitHub, project } from "../merge/harness.ts";

let count = 0;

export const said = (login, body, more) => ({ id: `c${++count}`, body, author: { login }, ...more });
export const bot = (login, body) => said(login, body, { author: { login, __typename: "Bot" } });
export const thread = (...comments) => ({ id: `t${++count}`, path: "b.txt", line: 1, comments });
export const job = (name, conclusion, log) => ({ id: `j${++count}`, databaseId: count, name, conclusion, log });
const until = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 250 });

/** A project on GitHub, in which ann can write. */
export async function hosted(settings = {}, files = undefined) {
  const p = project(files);
  const github = await onGitHub(p, Object.assign(settings, { permissions: { ann: "write", reader: "read" } }));

  /** Its `done` gives the outcome. `looked` resolves when it has asked GitHub a few more times. */
  function follow({ runs, args, ...options }, resumed = undefined) {
    const stop = new AbortController();
    const given = { signal: stop.signal, ...options };
    const done = resumed ? p.resume(resumed, given) : p.run("follow", { runs, every: "100ms", ...args }, given);
    onTestFinished(() => Promise.all([stop.abort(), done.catch(() => {})]));
    let hasEnded = false;
    done.finally(() => (hasEnded = true)).catch(() => {});
    const reached = async (condition) => {
      await until(() => hasEnded || condition());
      if (!condition()) throw new Error(`it ended early: ${JSON.stringify(await done)}`);
    };
    function looked(times = 3) {
      const from = github.requests.length;
      return reached(
        () =>
          github.requests.slice(from).filter(({ query, after }) => query === "WorkflowsDiscussion" && !after)[
            times - 1
          ],
      );
    }
    return { done, reached, looked, stop: () => stop.abort() };
  }

  function push(branch, message, changed, bare = github.bare) {
    const clone = tempDir();
    git(clone, "clone", "--quiet", "--branch", branch, bare, ".");
    writeFiles(clone, changed);
    p.commit(message, {}, clone);
    git(clone, "push", "--quiet");
  }
  const remote = (...args) => git(github.bare, ...args);
  return { p, github, follow, push, remote };
}

/** Such a project with one change that has a pull request, which is what `follow` takes by default. */
export async function proposed(settings, files, args) {
  const all = await hosted(settings, files);
  const shipped = await all.p.ship("Add b", { "b.txt": "b\n" }, { pr: true, quick: true, args });
  const follow = (options, resumed) => all.follow({ runs: shipped.runId, ...options }, resumed);
  const fromPr = (options) => all.p.run("revise", { run: shipped.runId, "from-pr": true }, options);
  return { ...all, shipped, pr: all.github.pullRequests[0], follow, fromPr };
}

/** An implementer who writes a new version of b.txt each time, and a note for each discussion. */
export function mending({ prompts }, turn) {
  const notes = [...prompts[0].matchAll(/label="(R\d+)">\n.*\n(?:.*\n)*?<comment author="[\w-]+">\n(.*)/g)];
  const answer = { text: "Done.", notes: notes.map(([, label, words]) => `[${label}] Dealt with: ${words}`) };
  return { files: { "b.txt": `version ${turn} ${++count}\n` }, answer };
}
