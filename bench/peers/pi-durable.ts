// A pi-codemode script whose calls are saved in pi-durable, one document each. Run again, it replays them.
import { BACKGROUND_CONTEXT as context } from "@earendil-works/chord/context";
import { createModels } from "@earendil-works/pi-ai/models";
import { CodemodeSandbox } from "@earendil-works/pi-codemode";
import { createRegistry, defineDocFamily, Harness } from "@earendil-works/pi-durable";
import { openNodeSqliteStorage } from "@earendil-works/pi-durable/storage/sqlite/node";
import { count, store, work } from "./work.ts";

type SavedCall = { ended: boolean; result: string | null };

const Call = defineDocFamily<SavedCall, null>({
  kind: "bench.call",
  version: 1,
  scope: "session",
  family: true,
  initial: () => ({ ended: false, result: null }),
  checkpointWhen: () => false,
});
const options = { models: createModels(), registry: createRegistry() };
const harness = await Harness.open(await openNodeSqliteStorage(store), options, context);

let calls = 0;
async function execute(): Promise<string | null> {
  const key = String(calls++);
  const saved: SavedCall | undefined = await harness.snapshot(Call, key, context);
  if (saved?.ended) return saved.result;
  await harness.commit(async (tx) => void (await tx.doc(Call, key, null)), context);
  const result = await work();
  await harness.commit(
    async (tx) => void Object.assign(await tx.doc(Call, key, null), { ended: true, result }),
    context,
  );
  return result;
}

const sandbox = new CodemodeSandbox({ timeoutMs: Infinity, tools: [{ name: "call", execute }] });
const outcome = await sandbox.execute(`for (let i = 0; i < ${count}; i++) await tools.call({});`);
if (!outcome.ok || calls !== count) throw new Error(JSON.stringify(outcome.error));
await sandbox.close();
await harness.close(context);
