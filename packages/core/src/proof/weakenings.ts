// What a change does to check less. It goes by the changed lines alone.
import { basename } from "node:path";
import type { ChangedLine, ChangedLines } from "@workflows/git";
import type { Weakening } from "../base/result.ts";
import { oneLine } from "../base/text.ts";

const SKIP = "skips a test";
const FOCUS = "runs some tests alone";
const SILENCE = "silences a checker";

/** By the endings of files. */
const SWITCHES: [endings: string, what: string, pattern: RegExp][] = [
  [
    "js ts",
    SKIP,
    /\b(it|test|describe|suite|t|this|context)(\.\w+)*\.(skip|todo|skipIf|fails|failing)\b|^\s*x(it|test|describe)\(|\b(it|test|describe)\(.*\b(skip|todo): *(true|["'])/,
  ],
  [
    "js ts",
    FOCUS,
    /\b(it|test|describe|suite)(\.\w+)*\.only\b|^\s*f(it|describe)\(|\b(it|test|describe)\(.*\bonly: *true/,
  ],
  [
    "js ts",
    SILENCE,
    /(\/\/|\/\*)\s*(@ts-(nocheck|ignore|expect-error)|(eslint|oxlint)-disable|biome-ignore|deno-lint-ignore|(istanbul|c8|v8) ignore)/,
  ],
  [
    "py",
    SKIP,
    /\bpytest\.(mark\.)?(skip|skipif|xfail)\b|@(unittest\.)?(skip(If|Unless)?|expectedFailure)\b|\bskipTest\(|\bSkipTest\b|__test__ *= *False/,
  ],
  [
    "py",
    SILENCE,
    /#\s*(type: *ignore|(ruff: *|flake8: *)?noqa|pylint: *disable|(pyright|mypy|ty): *ignore|pragma: *no cover|nosec)/,
  ],
  ["go", SKIP, /\b[tb]\.Skip(f|Now)?\(|^\/\/go:build ignore/],
  ["go", SILENCE, /\/\/\s*(nolint|lint:ignore|#nosec)/],
  ["rs", SKIP, /#\[(cfg_attr\(.*,\s*)?ignore\b|#\[cfg\((any\(\)|false)\)\]/],
  ["rs", SILENCE, /#!?\[(allow|expect)\(/],
  ["java kt", SKIP, /@(Disabled\w*|Ignore)\b|\benabled *= *false/],
  ["java kt", SILENCE, /@Suppress(FB)?(Warnings)?\(|\/\/\s*(NOSONAR|NOPMD|CHECKSTYLE:OFF)/],
  ["c h cc cpp cxx hpp", SKIP, /\bGTEST_SKIP\(|\bDISABLED_\w|\bTEST_IGNORE|^\s*#\s*if 0\b/],
  [
    "c h cc cpp cxx hpp",
    SILENCE,
    /\bNOLINT|#\s*pragma\s+(\w+ diagnostic ignored|warning *\( *disable)|cppcheck-suppress|no_sanitize/,
  ],
  ["cs", SKIP, /\bSkip *= *"|\[Ignore\b|Assert\.Ignore\(/],
  ["cs", SILENCE, /#pragma warning disable|\[SuppressMessage|#nullable disable/],
  ["rb", SKIP, /^\s*(skip|pending|x(it|describe|context))\b/],
  ["rb", FOCUS, /^\s*f(it|describe|context)\b|\bfocus: *true/],
  ["rb", SILENCE, /#\s*(rubocop:(disable|todo)|typed: *(false|ignore)|:nocov:)/],
  ["php", SKIP, /markTest(Skipped|Incomplete)\(|->(skip|todo)\(\)/],
  ["php", SILENCE, /@(phpstan-ignore|psalm-suppress|codeCoverageIgnore)|phpcs:(ignore|disable)/],
];

const SETTINGS =
  /^([jt]sconfig.*\.json|\.?eslint.*|biome\.jsonc?|(jest|vitest|playwright)\.config\..*|\.(mocharc|nycrc|c8rc|flake8|coveragerc|pylintrc|rubocop|rspec|golangci|clang-tidy|pre-commit-config).*|\.?(mypy|pytest|tox)\.ini|pyrightconfig\.json|\.?(ruff|clippy)\.toml|php(stan|unit|cs)\..*|psalm\.xml|checkstyle\.xml|\.?codecov\.ya?ml)$/;
const CI =
  /^(\.github\/workflows\/|\.circleci\/|\.husky\/|\.gitlab-ci\.yml|\.travis\.yml|Jenkinsfile|azure-pipelines\.yml)/;
/** These have much else in them. */
const MANIFESTS =
  /^(package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|Makefile|CMakeLists\.txt|pom\.xml|.*\.gradle(\.kts)?|.*\.csproj)$/;
const SURELY_LOOSENS =
  /\|\| *(true|exit 0)|continue-on-error: *true|allow_failure: *true|\bif: *false|passWithNoTests|ignore_errors|--(deselect|ignore)\b|(strict|disallow|warn_)\w*"? *[:=] *false|= *"allow"|-Wno-|skipTests|ignoreFailures|<NoWarn>|^\s*(extend-)?ignore *=/i;
const LOOSENS = /\b(false|off|ignore\w*|exclude\w*|skip\w*|disable\w*|omit)\b/i;
const SURELY_CHECKED = /-Werror|\bstrict\b|fail[-_]under|TreatWarningsAsErrors|= *"(deny|forbid)"/i;
const CHECKED = /\b(true|error)\b/i;
const RUNS_CHECK = /^\s*(- *)?(run: *)?(\S+ )*(test|pytest|lint|eslint|check|clippy|mypy|tsc|tox|vet)\b[^:]*$/;
const ASSERTION =
  /\b(\w*_)?(assert|expect|verify|check)\w*[ !(.]|\.should\b|\bmust_|\b(s?t|tt|require)\.(?!(end|test|plan|Run|Parallel|Helper|Log)\b)\w+\(|\braises\(|\bREQUIRE\w*\(/i;
const NEW_TEST = /^\s*((async )?def test|(it|test)\(|func Test|#\[test\]|@Test\b|TEST(_F)?\()/;
const COMMENT = /^\s*(\/\/|\/\*|\*|#(?![[!]|\s*(if|pragma)))/;

/** `tests` are the paths that are tests by their names. */
export function weakenings(files: ChangedLines[], tests: string[]): Weakening[] {
  const bare = ({ text }: ChangedLine): string => text.replace(/[\s,;]/g, "").replaceAll("'", '"');
  const [everAdded, everRemoved] = (["added", "removed"] as const).map(
    (side) => new Set(files.flatMap((file) => file[side].map(bare))),
  ) as [Set<string>, Set<string>];
  return files.flatMap((file): Weakening[] => {
    const { path } = file;
    const at = (what: string, { line, text }: ChangedLine, more?: object): Weakening => ({
      ...{ path, line, what, text: oneLine(text, 120), ...more },
    });
    // A line that has only moved switches nothing off.
    const added = file.added.filter((line) => !everRemoved.has(bare(line)));
    const removed = file.removed.filter((line) => !everAdded.has(bare(line)));
    const ending = (/\.(\w+)$/.exec(path)?.[1] ?? "").replace(/^[cm]?([jt]s)x?$/, "$1");
    const switches = SWITCHES.filter(([endings]) => endings.split(" ").includes(ending)).flatMap(
      ([, what, pattern]) => {
        const count = (lines: ChangedLine[]): number => lines.filter(({ text }) => pattern.test(text)).length;
        const isNew = count(file.added) > count(file.removed);
        const found = file.added.filter(
          ({ text }) => pattern.test(text) && (what === SILENCE || !/^\s*(\/\/ |# )/.test(text)),
        );
        const fresh = found.filter((line) => added.includes(line));
        return isNew ? fresh.map((line) => at(what, line, what === SILENCE ? {} : { ofTests: true })) : [];
      },
    );
    const isInSource = ending === "rs" && !tests.includes(path);
    const hasTests = isInSource || (tests.includes(path) && SWITCHES.some(([all]) => all.split(" ").includes(ending)));
    const assertions = hasTests ? lostAssertions({ ...file, added, removed }, file, isInSource) : undefined;
    const setting = editedSetting({ ...file, added, removed });
    return [
      ...switches,
      ...(assertions ? [at(assertions.what, assertions.line, { ofTests: assertions.isOld })] : []),
      ...(setting ? [at(setting.what, setting.line, { isMild: setting.isMild })] : []),
    ];
  });
}

/** No old version of a test in the source can be put back, so there an edit counts too. */
function lostAssertions(
  { added, removed }: ChangedLines,
  all: ChangedLines,
  isInSource: boolean,
): { what: string; line: ChangedLine; isOld?: true } | undefined {
  const asserts = ({ text }: ChangedLine): boolean =>
    !COMMENT.test(text) && (isInSource ? /^\s*assert\w*!/ : ASSERTION).test(text);
  const [lost, gained] = [removed.filter(asserts), added.filter(asserts)];
  const replaced = new Set(all.added.map(({ line }) => line));
  const deleted = lost.filter(({ line }) => !replaced.has(line));
  const [count, line] = [Math.max(lost.length - gained.length, deleted.length), deleted[0] ?? lost[0]];
  if (line && count > 0)
    return { what: `removes ${count === 1 ? "an assertion" : `${count} assertions`}`, line, isOld: true };
  if (lost[0] && isInSource) return { what: "changes an assertion", line: lost[0], isOld: true };
  const test = added.find(({ text }) => NEW_TEST.test(text));
  const isEmpty = test && !all.added.some(asserts) && !all.removed.some(({ text }) => NEW_TEST.test(text));
  return isEmpty ? { what: "adds a test without an assertion", line: test } : undefined;
}

function editedSetting({
  path,
  status,
  added,
  removed,
}: ChangedLines): { what: string; line: ChangedLine; isMild?: boolean } | undefined {
  const [isCi, isSettings] = [CI.test(path), SETTINGS.test(basename(path))];
  if (!isCi && !isSettings && !MANIFESTS.test(basename(path))) return undefined;
  const unversioned = ({ text }: ChangedLine): string => text.replace(/[\s,]|v?\d[\w.]*/g, "");
  const own = (lines: ChangedLine[], others: ChangedLine[]): ChangedLine[] =>
    lines.filter((line) => !COMMENT.test(line.text) && !others.some((one) => unversioned(one) === unversioned(line)));
  const [gained, lost] = [own(added, removed), own(removed, added)];
  const has = (lines: ChangedLine[], pattern: RegExp): ChangedLine | undefined =>
    lines.find(({ text }) => pattern.test(text));
  const more = (lines: ChangedLine[], others: ChangedLine[], pattern: RegExp): ChangedLine | undefined =>
    lines.filter(({ text }) => pattern.test(text)).length > others.filter(({ text }) => pattern.test(text)).length
      ? has(lines, pattern)
      : undefined;
  const loosened =
    more(gained, lost, SURELY_LOOSENS) ??
    (isSettings && status !== "added" ? (more(gained, lost, LOOSENS) ?? more(lost, gained, CHECKED)) : undefined) ??
    more(lost, gained, SURELY_CHECKED) ??
    (isCi ? more(lost, gained, RUNS_CHECK) : undefined);
  const whose = isCi ? "CI" : "a checker";
  if (loosened) return { what: `loosens the settings of ${whose}`, line: loosened };
  const line = (isCi || isSettings) && (added[0] ?? removed[0]);
  return line ? { what: `edits the settings of ${whose}`, line, isMild: true } : undefined;
}
