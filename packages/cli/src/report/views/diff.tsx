import type { VNode } from "preact";
import { count, plural } from "../../output/amounts.ts";
import type { Change } from "../changes.ts";
import { blocksOf, colourHunk, type Token } from "../colour.ts";
import type { Finding } from "../findings.ts";
import { type DiffFile, type DiffLine, filesOf, visible } from "../parse-patch.ts";
import type { Report } from "../read-report.ts";
import { Slot } from "../render.tsx";
import { fileAnchor, Note } from "./parts.tsx";

interface Options {
  /** The page's one leading diff has a file tree, and addresses for its files and lines. */
  main?: boolean;
  commentable?: boolean;
  /** Each goes below its line. */
  findings?: Finding[];
}

/** A longer file starts folded, and so does any that follows this many lines of others. */
const OPEN_LINES = 500;
const OPEN_IN_ALL = 3000;
const SIGNS = { add: "+", del: "−", same: "" };
const LETTERS = { added: "A", deleted: "D", renamed: "R", modified: "M" };

export function Diff({
  name,
  change,
  report,
  ...options
}: Options & { name: string; change: Change; report: Report }): VNode {
  async function draw(): Promise<VNode> {
    const patch = await change.load();
    if (!patch) return <Note>The patch is gone, or its commits are in no repository on this machine.</Note>;
    try {
      return <Files files={filesOf(patch.text, report.mask)} source={patch.source} {...options} />;
    } catch {
      return <Note>The patch is damaged: {patch.source}</Note>;
    }
  }
  const version = [change.version, options.commentable, options.findings?.length].join();
  return <Slot name={name} version={version} draw={draw} />;
}

function Files({ files, source, ...options }: Options & { files: DiffFile[]; source: string }): VNode {
  if (files.length === 0) return <Note>No file changed.</Note>;
  const sum = (field: "added" | "removed"): number => files.reduce((total, file) => total + file[field], 0);
  let opened = 0;
  const drawn = files.map((file) => {
    const lines = file.hunks.flat().length;
    const open = !file.generated && lines <= OPEN_LINES && opened < OPEN_IN_ALL;
    if (open) opened += lines;
    return <File key={file.path} file={file} source={source} open={open} {...options} />;
  });
  return (
    <div class={options.main ? "diff with-tree" : "diff"}>
      {options.main && (
        <nav class="tree" aria-label="Changed files">
          <p>
            {plural(files.length, "file")} <Counts added={sum("added")} removed={sum("removed")} />
          </p>
          <Tree files={files} folder="" />
        </nav>
      )}
      <div class="files">{drawn}</div>
    </div>
  );
}

function Counts({ added, removed }: Pick<DiffFile, "added" | "removed">): VNode {
  return (
    <span class="counts">
      <ins>+{count(added)}</ins> <del>−{count(removed)}</del>
    </span>
  );
}

function Tree({ files, folder }: { files: DiffFile[]; folder: string }): VNode {
  const next = ({ path }: DiffFile, within: string): string => /^[^/]*\//.exec(path.slice(within.length))?.[0] ?? "";
  // The order is that of the diff beside it.
  const groups = Map.groupBy(files, (file) => next(file, folder) || file);
  const rows = [...groups].map(([key, own]) => {
    if (typeof key !== "string") {
      return (
        <li key={key.path}>
          <a href={`#${fileAnchor(key.path)}`}>
            <abbr class={key.status} title={key.status}>
              {LETTERS[key.status]}
            </abbr>
            <span>{visible(key.path.slice(folder.length))}</span>
            {!key.binary && <Counts {...key} />}
          </a>
        </li>
      );
    }
    // Folders that hold only one other share its row.
    let inner = folder + key;
    const [first] = own as [DiffFile];
    while (next(first, inner) && own.every((file) => next(file, inner) === next(first, inner)))
      inner += next(first, inner);
    return (
      <li key={key}>
        <span class="folder">{visible(inner.slice(folder.length))}</span>
        <Tree files={own} folder={inner} />
      </li>
    );
  });
  return <ul>{rows}</ul>;
}

function File({ file, source, open, ...options }: Options & { file: DiffFile; source: string; open: boolean }): VNode {
  const { path, from, status, binary, mode, endings, generated, hunks, omitted } = file;
  const tags = [
    status !== "modified" && status,
    binary && "binary",
    generated && "generated",
    mode && `mode ${mode}`,
    endings && `line endings ${endings}`,
  ];
  const empty = status === "added" || status === "deleted" ? "The file is empty." : "Its content is the same.";
  const firstLine = hunks[0]?.[0];
  const drawHunk = (lines: DiffLine[], index: number): VNode => {
    const tokens = colourHunk(generated ? "" : path, lines);
    const draw = (line: DiffLine): VNode => (
      <Line line={line} tokens={tokens.get(line) as Token[]} path={path} first={line === firstLine} {...options} />
    );
    const skipped = (lines[0]?.old ?? 1) - 1 - (hunks[index - 1]?.findLast(({ old }) => old)?.old ?? 0);
    return (
      <>
        {skipped > 0 && <div class="gap">{plural(skipped, "unchanged line")}</div>}
        {blocksOf(lines).map((block) =>
          block[0]?.kind === "same" ? draw(block[0]) : <div class="block">{block.map(draw)}</div>,
        )}
      </>
    );
  };
  return (
    <details class={`file ${status}`} id={options.main ? fileAnchor(path) : undefined} data-path={path} open={open}>
      <summary>
        <code>{visible(from ? `${from} → ${path}` : path)}</code>
        {tags.map((tag) => tag && <small key={tag}>{tag}</small>)}
        {!binary && <Counts {...file} />}
      </summary>
      {hunks.length > 0 && <div class="code">{hunks.map(drawHunk)}</div>}
      {hunks.length + omitted === 0 && <Note>{binary ? "A binary file has no lines to show." : empty}</Note>}
      {omitted > 0 && (
        <Note>
          {plural(omitted, "more line")}: <code>{source}</code>
        </Note>
      )}
    </details>
  );
}

interface LineProps extends Options {
  line: DiffLine;
  tokens: Token[];
  path: string;
  first: boolean;
}

function Line({ line, tokens, path, first, main, commentable, findings = [] }: LineProps): VNode {
  const numbers = { class: "gutter", "data-old": line.old, "data-new": line.new };
  const sign = <b>{SIGNS[line.kind]}</b>;
  const label = `Comment on ${line.new ? `line ${line.new}` : `removed line ${line.old}`}`;
  return (
    <div class={`line ${line.kind}`} id={main && line.new ? fileAnchor(path, line.new) : undefined}>
      {commentable ? (
        // A file is one stop for the Tab key, and the arrow keys go through its lines.
        <button type="button" {...numbers} aria-label={label} tabIndex={first ? 0 : -1}>
          {sign}
        </button>
      ) : (
        <span {...numbers}>{sign}</span>
      )}
      <code class={line.unended ? "unended" : undefined}>
        {tokens.map(({ text, classes }) => (classes ? <span class={classes}>{text}</span> : text))}
      </code>
      {findings.map(
        ({ question = "Finding", file, line: number, message }) =>
          file === path &&
          number === String(line.new) && (
            <p key={message} class="finding">
              <b>{question}</b> {message}
            </p>
          ),
      )}
    </div>
  );
}

export function LayoutSwitch(): VNode {
  return (
    <fieldset class="switch needs-script" aria-label="Layout of the diffs">
      <button type="button" data-layout="unified" aria-pressed="true">
        Unified
      </button>
      <button type="button" data-layout="split" aria-pressed="false">
        Split
      </button>
    </fieldset>
  );
}
