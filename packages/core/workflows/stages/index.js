// `workflows:stages`. Each stage takes the `work` that `plan` or `begin` gave, and adds to it.
export { check } from "./check.js";
export { commit } from "./commit.js";
export { blocked, stopped } from "./endings.js";
export { implement } from "./implement.js";
export { accept, judge } from "./judge.js";
export { plan } from "./plan.js";
export { review } from "./review.js";
export { begin } from "./work.js";
