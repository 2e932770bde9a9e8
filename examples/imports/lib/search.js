export async function filesWith(word) {
  const { code, stdout, stderr } = await exec(["git", "grep", "-lzF", "-e", word]);
  if (code > 1) throw new Error(stderr);
  return stdout.split("\0").filter(Boolean);
}
