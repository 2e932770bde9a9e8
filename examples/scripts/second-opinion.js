import { begin, review } from "workflows:stages";

export const meta = {
  description: "Review the commits that the current branch has since another.",
  args: { item: { type: "text", positional: true, required: true }, since: { type: "string", default: "main" } },
  exit: { FIX: 1 },
};

const work = await begin({ item: args.item, start: args.since });
const status = await review(work);
return { status, report: [work.review, status] };
