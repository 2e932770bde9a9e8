// Saves what a build leaves on users' disks, for the tests of later releases to open.
//   save-run                        one killed ship, in test/fixtures/runs/format-<n>
//   save-run <release> [checkout]   every kind of saved work, in test/fixtures/releases/<release>
// `checkout` is a built checkout of that release, by default this one. The sessions are Pi's, and the model is scripted.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { FORMAT_VERSION } from "../packages/store/src/migrations.ts";
import { DISKS, saveDisk } from "../test/fixtures/save/disks.ts";
import { saveGardens } from "../test/fixtures/save/gardens.ts";
import { saveQueue } from "../test/fixtures/save/queue.ts";
import { KILLED_IN_TURN, RUNS, saveRun } from "../test/fixtures/save/runs.ts";
import { removeTempDirs, writeFiles } from "../test/support/temp.ts";
import { ROOT } from "./lib/manifests.ts";

type Save = (checkout: string) => Promise<Record<string, string | Buffer>>;

const [release, checkout = ROOT] = process.argv.slice(2);
const target = join(ROOT, "test/fixtures", release ? `releases/${release}` : `runs/format-${FORMAT_VERSION}`);
const runs = Object.entries(RUNS).map(([name, run]): [string, Save] => [`runs/${name}`, (from) => saveRun(from, run)]);
const disks = Object.entries(DISKS).map(([name, one]): [string, Save] => [`disks/${name}`, (at) => saveDisk(at, one)]);
const parts: [string, Save][] = release
  ? [...runs, ...disks, ["gardens", saveGardens], ["queue", saveQueue]]
  : [[".", (from) => saveRun(from, KILLED_IN_TURN)]];

try {
  for (const [name, save] of parts) {
    const folder = join(target, name);
    if (existsSync(folder)) {
      console.log(`Kept ${folder}. Remove it first if it has never been released.`);
      continue;
    }
    writeFiles(folder, await save(resolve(checkout)));
    console.log(`Saved ${folder}`);
  }
} finally {
  removeTempDirs();
}
