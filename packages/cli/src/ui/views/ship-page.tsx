import type { VNode } from "preact";
import { Note } from "../../report/views/parts.tsx";
import { Field, Form, Limit, Tick } from "./form.tsx";
import { Frame, type Site } from "./frame.tsx";

export function shipPage(
  site: Site,
  { draft, folder, folders, canQueue }: { draft: string; folder: string; folders: string[]; canQueue: boolean },
): VNode {
  return (
    <Frame site={site} title="Start a ship">
      <div class="narrow">
        <h1>Start a ship</h1>
        <Note>It is planned, implemented, reviewed and judged on a new branch. Your checkout stays as it is.</Note>
        <div class="panel">
          <Form id={`ship-${encodeURIComponent(draft)}`} action={site.href("/ship")} button="Start" busy="Starting…">
            <Field label="Work item" hint="Its first line becomes the title.">
              <textarea name="item" rows={8} required />
            </Field>
            <Field label="Repository" hint="A folder on this machine.">
              <input name="folder" value={folder} list="folders" required />
            </Field>
            <datalist id="folders">
              {folders.map((path) => (
                <option key={path} value={path} />
              ))}
            </datalist>
            <Field label="Check" hint="A command that must pass, such as npm test.">
              <input name="check" />
            </Field>
            <div class="limits">
              <Limit name="budget" label="Budget, in US dollars" />
              <Limit name="rounds" label="Rounds" />
              <Field label="Base branch">
                <input name="base" />
              </Field>
              <Field label="Model">
                <input name="model" placeholder="provider/id" />
              </Field>
            </div>
            <Note>For a field that is left empty, the project's config or the default counts.</Note>
            {canQueue && <Tick name="queue">Leave it to a worker of the queue</Tick>}
          </Form>
        </div>
      </div>
    </Frame>
  );
}
