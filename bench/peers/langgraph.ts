// LangGraph's functional API on its SQLite checkpointer. It stops at an interrupt, so that a second run replays the tasks.
import { existsSync } from "node:fs";
import { entrypoint, interrupt, task } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { count, store, work } from "./work.ts";

const resumes = existsSync(store);
const call = task("call", work);
let calls = 0;
const flow = entrypoint({ name: "bench", checkpointer: SqliteSaver.fromConnString(store) }, async (): Promise<void> => {
  for (; calls < count; calls++) await call();
  interrupt("stop");
});
await flow.invoke(resumes ? null : {}, { configurable: { thread_id: "bench" }, durability: "sync" });
if (calls !== count) throw new Error(`it made ${calls} calls`);
