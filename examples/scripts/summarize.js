const files = (await sh("git ls-files -z '*.md'")).split("\0").filter(Boolean);
const lines = await parallel(files.map((file) => () => agent(`Sum up ${file} in one line.`, { label: file })));
return { report: files.map((file, index) => `${file}: ${lines[index]}`) };
