// A row for each error code. Its words are those of a comment beside the code, or else of the code's only message.
import { notesIn, type Site, sitesIn } from "./error-sites.ts";
import { code, sentence, table } from "./markdown.ts";

/** In the page's order. A code belongs to the last area that matches the file which describes it. */
const AREAS: Readonly<Record<string, RegExp>> = {
  "Command line and files": /^/,
  Runs: /core\/src\/(runs|redo|engine|journal)\//,
  "Models and sessions": /core\/src\/(sessions\/|backends\/|base\/model|catalog\/profiles)/,
  Scripts: /sandbox\/|core\/src\/(script\/|calls\/|catalog\/(scan|claude))/,
  "Commands in a run": /core\/src\/(shell\/|calls\/(command|git\/check)|engine\/slow)/,
  "Changes, Git and GitHub": /packages\/git\/|core\/(src\/(workspace|changes)|workflows\/stages)\//,
  "The store": /packages\/store\/|lost-worktree/,
  "The queue": /\/queue\//,
  "Eval and optimize": /packages\/optimize\//,
  "Typed workflows": /\/flow\/|workflows\/create\//,
  "In Pi": /pi-extension\//,
  "Guided workflows": /pi-extension\/src\/guided\//,
};

interface Row {
  code: string;
  meaning: string;
  file: string;
}

/** Takes the text of each source file by its path. */
export function errorTables(sources: ReadonlyMap<string, string>): string {
  const rows = rowsOf(sources).sort((a, b) => (a.code < b.code ? -1 : 1));
  const areas = Object.entries(AREAS);
  const byArea = Map.groupBy(rows, ({ file }) => areas.findLast(([, files]) => files.test(file))?.[0]);
  return areas
    .flatMap(([area]) => {
      const cells = byArea.get(area)?.map((row) => [code(row.code), sentence(row.meaning)]);
      return cells ? [`## ${area}`, table(["Code", "Meaning"], cells)] : [];
    })
    .join("\n\n");
}

function rowsOf(sources: ReadonlyMap<string, string>): Row[] {
  const sites = [...sources].flatMap(([file, text]) => sitesIn(text).map((site) => ({ ...site, file })));
  const rows: Row[] = [...sources].flatMap(([file, text]) => notesIn(text).map((note) => ({ ...note, file })));
  const problems = rows.flatMap((row, index) => {
    if (rows.findIndex(({ code }) => code === row.code) < index) return `${row.file} describes ${row.code} again`;
    const given = sites.some((site) => site.file === row.file && gives(site.code, row.code));
    return given ? [] : `${row.file} describes ${row.code}, which it does not give; move or remove the comment`;
  });
  for (const [code, places] of Map.groupBy(sites, (site) => site.code)) {
    if (rows.some((row) => gives(code, row.code))) continue;
    const [meaning, file] = [causeOf(places), places[0]?.file ?? ""];
    if (meaning) rows.push({ code, meaning, file });
    else problems.push(`${file} needs a comment beside the code: // Error ${code}: <what it means>`);
  }
  if (problems.length > 0) throw new Error(`cannot list the error codes:\n${problems.join("\n")}`);
  return rows;
}

function gives(pattern: string, code: string): boolean {
  return new RegExp(`^${pattern.replaceAll("*", "[a-z]+")}$`).test(code);
}

/** A message without its remedy, if it is the only one of its code and says enough without its placeholders. */
function causeOf([site, ...others]: readonly Site[]): string | undefined {
  if (!site?.message || site.code.includes("*") || others.length > 0) return undefined;
  const [cause = ""] = site.message.split(/;|: …|\.(?: |$)/);
  if (cause.split("…").length > 2 || !/^[a-z]\S*( \S+){2}/i.test(cause)) return undefined;
  return cause.replace(/^./, (letter) => letter.toUpperCase());
}
