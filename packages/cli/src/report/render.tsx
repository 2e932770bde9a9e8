// A page is drawn in two steps: a shell, and then its slots, which hold the diffs and transcripts. A saved page gets all
// of them, one at a time. The app sends each when it is unfolded.
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { renderToString } from "preact-render-to-string";

type Draw = () => VNode | Promise<VNode>;

export interface Shell {
  markup: string;
  slots: Map<string, Draw>;
}

const Slots = createContext(new Map<string, Draw>());
// Any other text in a page has its `<` escaped.
const SLOT = /(<div data-slot="([\w-]+)" data-version="([^"]*)")><\/div>/g;

/** `version` differs whenever the content does. */
export function Slot({ name, version, draw }: { name: string; version: string | number; draw: Draw }): VNode {
  useContext(Slots).set(name, draw);
  return <div data-slot={name} data-version={`v${version}`} />;
}

export function drawShell(page: ComponentChildren): Shell {
  const slots = new Map<string, Draw>();
  return {
    markup: `<!doctype html>\n${renderToString(<Slots.Provider value={slots}>{page}</Slots.Provider>)}\n`,
    slots,
  };
}

export async function drawSlot({ slots }: Shell, name: string): Promise<string> {
  const draw = slots.get(name);
  return draw ? renderToString(await draw()) : "";
}

/** The page in pieces, with the slots that are `wanted` filled in. */
export async function* filled(shell: Shell, wanted: (name: string) => boolean): AsyncGenerator<string> {
  let done = 0;
  for (const { 0: whole, 1: tag, 2: name = "", 3: version, index } of shell.markup.matchAll(SLOT)) {
    if (!wanted(name)) continue;
    yield `${shell.markup.slice(done, index)}${tag} data-filled="${version}">${await drawSlot(shell, name)}</div>`;
    done = index + whole.length;
  }
  yield shell.markup.slice(done);
}
