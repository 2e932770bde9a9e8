// `workflows:stages`. Each stage takes the `work` that `plan` or `begin` gave, and adds to it.

export { assess, reported } from "./assess.js";
export { check } from "./check.js";
export { commit } from "./commit.js";
export { conclude } from "./conclude.js";
export { blocked, stopped } from "./endings.js";
export { implement } from "./implement.js";
export { integrate } from "./integrate.js";
export { accept, judge } from "./judge.js";
export { land } from "./land.js";
export { mend } from "./mend.js";
export { plan } from "./plan.js";
export { reopen } from "./reopen.js";
export { review } from "./review.js";
export { begin } from "./work.js";
