// `workflows:stages`. Each stage takes the `work` that `plan` or `begin` gave, and adds to it.
export { check } from "./check.js";
export { commit } from "./commit.js";
export { blocked, stopped } from "./endings.js";
export { implement } from "./implement.js";
export { integrate } from "./integrate.js";
export { accept, judge } from "./judge.js";
export { land } from "./land.js";
export { plan } from "./plan.js";
export { review } from "./review.js";
export { begin } from "./work.js";
