// Times snapshots of a worktree of 20,000 files. Run it with: scripts/with-node node packages/git/bench/snapshot.ts
import { appendFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { git, removeTempDirs, tempDir, tempRepo } from "../../../test/support/temp.ts";
import { defaultExec } from "../src/base/exec.ts";
import { createGit, type Snapshot } from "../src/index.ts";

const ROUNDS = 9;
const name = (n: number): string => `src/${n % 200}/${n}.txt`;

let processes = 0;
const api = createGit({
  exec: (argv, options) => {
    processes++;
    return defaultExec(argv, options);
  },
});

async function measure(label: string, before: () => void, action: () => Promise<void>): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    before();
    processes = 0;
    const started = performance.now();
    await action();
    times.push(performance.now() - started);
  }
  const median = times.sort((a, b) => a - b)[(ROUNDS - 1) / 2] ?? 0;
  console.log(`${label}: ${Math.round(median)} ms, ${processes} processes`);
}

// A gc in the background would be measured too.
Object.assign(process.env, { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "gc.auto", GIT_CONFIG_VALUE_0: "0" });
for (const role of ["AUTHOR", "COMMITTER"]) {
  Object.assign(process.env, { [`GIT_${role}_NAME`]: "Bench", [`GIT_${role}_EMAIL`]: "bench@example.invalid" });
}
try {
  const repository = tempRepo(
    Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => [name(n), `${n}\n`.repeat(200)])),
  );
  const path = join(tempDir(), "worktree");
  const worktree = { repository, path, branch: "bench", start: await api.resolveBase(repository) };
  await api.addWorktree(worktree);

  const ref = "refs/workflows/bench";
  const first = await api.snapshot(path, { ref });
  let previous: Snapshot = first;
  const snapshot = async (): Promise<void> => {
    previous = await api.snapshot(path, { ref, previous });
  };
  const edit = (): void => {
    for (let n = 0; n < 10; n++) appendFileSync(join(path, name(n)), "edit\n");
  };
  await measure("snapshot, nothing changed, fresh checkout", () => {}, snapshot);
  // Git rereads the files from the second in which the index was written, until a later command writes it again.
  await setTimeout(1100);
  git(path, "status");
  await measure("snapshot, nothing changed", () => {}, snapshot);
  await measure("snapshot, 10 files changed", edit, snapshot);
  await measure("restore, 10 files changed", edit, () => api.restore(worktree, first));
  console.log(`${git(path, "version")}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}`);
} finally {
  removeTempDirs();
}
