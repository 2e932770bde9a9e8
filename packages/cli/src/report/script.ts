/** The page reads well without it. It adds the search, and unfolds the call that a link points to. */
export const SCRIPT = `
const filter = document.getElementById("filter");
const failedOnly = document.getElementById("failed-only");
const rows = [...document.querySelectorAll(".list details")];
const calls = rows.filter((row) => row.classList.contains("call"));
const UNFOLDED_MATCHES = 200;
const texts = new Map();
const outerOf = (row) => row.parentElement.closest("details");

function textOf(call) {
  if (!texts.has(call)) {
    const own = call.querySelectorAll(":scope > summary > .name, :scope > div > .body pre");
    texts.set(call, [...own].map((part) => part.textContent).join("\\n").toLowerCase());
  }
  return texts.get(call);
}

function search() {
  const words = filter.value.trim().toLowerCase();
  const active = words !== "" || failedOnly.checked;
  const fits = (call) => (!failedOnly.checked || call.classList.contains("is-failed")) && textOf(call).includes(words);
  const found = active ? calls.filter(fits) : [];
  const shown = new Set(found);
  found.forEach((call, index) => {
    for (let row = outerOf(call); row; row = outerOf(row)) {
      shown.add(row);
      if (index < UNFOLDED_MATCHES) row.open = true;
    }
  });
  for (const row of rows) row.hidden = active && !shown.has(row);
  document.getElementById("matches").value = active ? found.length + " of " + calls.length : "";
}

function reveal(hash) {
  const call = hash.startsWith("#call-") && document.getElementById(hash.slice(1));
  if (!call) return;
  if (call.hidden) {
    filter.value = "";
    failedOnly.checked = false;
    search();
  }
  for (let row = call; row; row = outerOf(row)) row.open = true;
  call.scrollIntoView();
}

if (filter) {
  filter.parentElement.hidden = false;
  filter.parentElement.addEventListener("input", search);
  addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
  addEventListener("hashchange", () => reveal(location.hash));
  reveal(location.hash);
}
`;
