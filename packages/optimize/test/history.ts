import { git, tempRepo, writeFiles } from "../../../test/support/temp.ts";

const CONFIG = {
  check: 'for file in tests/*_test.sh; do sh "$file" || exit 1; done',
  testFiles: 'for file in {files}; do sh "$file" || exit 1; done',
};

/** The files of the commit "Add <name>". */
export const solution = (name) => ({ [`src/${name}.txt`]: `the-answer-${name}\n` });
export const feature = (name) => ({
  ...solution(name),
  [`tests/${name}_test.sh`]: `grep -qx the-answer-${name} src/${name}.txt # hidden-test\n`,
});

export function commit(repo, message, files) {
  writeFiles(repo, files);
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--message", message);
  return git(repo, "rev-parse", "HEAD");
}

/** A project with a commit for each name, whose test fails before it. */
export function project(names, config = {}) {
  const repo = tempRepo({
    ".workflows/config.json": JSON.stringify({ ...CONFIG, ...config }),
    "src/start.txt": "",
    "tests/start_test.sh": "true\n",
  });
  for (const name of names) commit(repo, `Add ${name}`, feature(name));
  return repo;
}

export const nameIn = (prompt) => /\n## item\nAdd (\w+)/.exec(prompt)?.[1];
