import { filesWith } from "./lib/search.js";

export const meta = { description: "List the files that have a TODO." };

return { report: await filesWith("TODO") };
