import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../../base/json.ts";
import { byWords, README, source, TEST } from "./demo-sample.ts";
import { type ScriptedModel, type ScriptedRequest, scriptedModel } from "./scripted-model.ts";

const FIX = "Split the title into words and join them, so that no dash is doubled or left at an end. Add a test.";
const SECOND_TEST = `
test("has one dash between words and none at the ends", () => {
  assert.equal(slugify(" Cats & Dogs "), "cats-dogs");
});
`;
const ACCENTS_TEST = `
test("keeps a letter that has an accent", () => {
  assert.equal(slugify("Crème brûlée"), "creme-brulee");
});
`;
/** Only a revision starts with this in its memory. */
const LAST_NOTE = "Matching words is simpler than removing the rest.";

/** Fixed replies for the sample repository. They go by the request alone, so that a resume gets the same ones. */
export function demoModel(): ScriptedModel {
  return scriptedModel({ planner, implementer, reviewer, judge });
}

function planner({ schema }: ScriptedRequest): Json {
  if (!schema) return "Change slugify.js so that it drops punctuation. slugify.test.js shows the defect.";
  return {
    text: "In slugify.js, drop punctuation. Check with node --test.",
    notes: ["No library is needed for this."],
  };
}

function implementer({ prompt, cwd }: ScriptedRequest): Json {
  if (prompt.includes(LAST_NOTE)) {
    const letters = `title.normalize("NFD").replace(/\\p{M}/gu, "").toLowerCase()`;
    writeFileSync(join(cwd, "slugify.js"), byWords(letters));
    writeFileSync(join(cwd, "slugify.test.js"), TEST + SECOND_TEST + ACCENTS_TEST);
    return {
      text: "This model is scripted. Whatever is asked, it makes slugify keep letters with accents.",
      notes: [],
    };
  }
  if (!prompt.includes(FIX)) {
    writeFileSync(
      join(cwd, "slugify.js"),
      source(`title.toLowerCase().replace(/[^a-z0-9 ]/g, "").replaceAll(" ", "-")`),
    );
    return { text: "slugify now drops punctuation.", notes: [] };
  }
  writeFileSync(join(cwd, "slugify.js"), byWords("title.toLowerCase()"));
  writeFileSync(join(cwd, "slugify.test.js"), TEST + SECOND_TEST);
  writeFileSync(join(cwd, "README.md"), `${README}| Cats & Dogs! | cats-dogs |\n`);
  return {
    text: "slugify now joins the words, and has a second test.",
    notes: [LAST_NOTE],
    followUps: ['A letter with an accent is dropped, so "Crème" gives "cr-me".'],
  };
}

function reviewer({ prompts }: ScriptedRequest): Json {
  const fixed = prompts[0]?.includes(LAST_NOTE);
  if (prompts.length === 1) return fixed ? "No findings." : 'slugify.js:3 turns " Cats & Dogs " into "-cats--dogs-".';
  if (prompts.length === 2) return fixed ? "SHIP" : "FIX";
  return { text: FIX, notes: ["Kept the finding on dashes, because the item rules them out."] };
}

function judge(): Json {
  return { answers: Array.from({ length: 8 }, () => "PASS"), findings: [] };
}
