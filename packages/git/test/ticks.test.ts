import { expect, test } from "vitest";
import { withTicks } from "../src/checkouts/ticks.ts";

const bead = (id, status) => JSON.stringify({ id, status });

test.each([
  ["- [ ] a|- [ ] b", "- [x] a|- [ ] b", "- [ ] a|- [X] b", "- [x] a|- [X] b"],
  ["- [ ] a|- [ ] b", "- [ ] b|- [ ] new|- [x] a", "- [ ] a|- [x] b", "- [x] b|- [ ] new|- [x] a"],
  ["- [ ] a|- [ ] a", "- [x] a|- [ ] a", "- [ ] a|- [x] a", "- [x] a|- [x] a"],
  [
    ...[
      ["open", "open"],
      ["closed", "open"],
      ["open", "closed"],
      ["closed", "closed"],
    ].map((all) => all.map((one, id) => bead(id, one)).join("|")),
  ],
  ["- [ ] a|- [ ] b", "- [x] a|- [ ] b", "- [ ] a|- [x] b, reworded", undefined],
  ["- [ ] a|- [ ] b", "- [ ] a|- [ ] b, reworded", "- [ ] a|- [x] b", undefined],
  ["- [ ] a|- [ ] a", "new|- [x] a|- [ ] a", "- [ ] a|- [x] a", undefined],
])("%s, with %s and %s, gives %s", (base, ours, theirs, merged) => {
  const text = (lines) => lines?.replaceAll("|", "\n");
  expect(withTicks(text(base), text(ours), text(theirs))).toBe(text(merged));
});
