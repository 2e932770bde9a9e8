import { followLog } from "@workflows/core";

for await (const { entries } of followLog(process.argv[2])) {
  for (const entry of entries) if (entry.type === "reply") console.log(entry.call.label, entry.text);
}
