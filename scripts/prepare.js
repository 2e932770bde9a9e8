// npm runs this for an install from Git, with the user's own Node.js, which may be too old to read TypeScript.
const [major, minor] = process.versions.node.split(".").map(Number);

if ((major === 22 && minor >= 19) || major >= 24) {
  await import("./assemble.ts");
} else {
  console.error(`workflows needs Node.js 22.19+ or 24+ to install, and this is ${process.versions.node}.`);
  console.error("Install a newer Node.js, or clone the repository and run scripts/workflows.");
  process.exitCode = 1;
}
