#!/usr/bin/env node
// Nothing is imported before the version check, because SQLite's binary crashes an older Node.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);

if (major < 22 || (major === 22 && minor < 19)) {
  console.error(
    `workflows: needs Node.js 22.19 or later, and this is ${process.versions.node}; install a newer Node.js`,
  );
  process.exitCode = 1;
} else {
  process.getBuiltinModule("node:module").enableCompileCache();
  void import("./process.ts").then(({ runProcess }) => runProcess());
}
