// `workflows:stages`. Each stage takes the `work` that `plan` or `begin` gave, and adds to it.
export type * from "./api.ts";
export { type Assessment, assess, reported } from "./assess.ts";
export { begin } from "./begin.ts";
export { check, include } from "./check.ts";
export { commit } from "./commit.ts";
export { blocked, type ShipResult, stopped } from "./endings.ts";
export { implement } from "./implement.ts";
export { accept, judge } from "./judge.ts";
export { type Landed, land } from "./land.ts";
export { mend } from "./mend.ts";
export { type Integrated, integrate } from "./place.ts";
export { plan } from "./plan.ts";
export { shipPlanned } from "./queue/goal.ts";
export { shipItems } from "./queue/queue.ts";
export { review } from "./review.ts";
export { conclude, type Revised, reopen, revise } from "./revise.ts";
export { type Judgement, sendBack, type Work, type WorkOptions } from "./work.ts";
