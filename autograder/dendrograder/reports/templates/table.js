const words = new Intl.Collator(undefined, { numeric: true });
const tables = [...document.querySelectorAll("table")];
const search = document.querySelector("input");
// Kept in the history entry, so that Back finds the tables as they were left.
const state = history.state ?? { sorts: {}, wanted: "" };
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function sort(table, column, sign) {
  const headings = [...table.tHead.rows[0].cells], body = table.tBodies[0];
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = Array.from(body.rows, (row) => {
    const text = row.cells[column].textContent, value = column ? parseFloat(text) : NaN;
    return { row, text, value: isNaN(value) ? -1 : value };
  });
  rows.sort((a, b) => sign * (a.value - b.value || words.compare(a.text, b.text)));
  body.replaceChildren();
  body.append(...rows.map(({ row }) => row));
}

function filter() {
  const wanted = plain(state.wanted.trim());
  for (const row of document.querySelectorAll("tbody tr")) {
    const status = row.matches(".exercises tr") ? row.cells[2].textContent : "";
    row.hidden = !plain(`${row.cells[0].textContent} ${status}`).includes(wanted);
  }
}

tables.forEach((table, index) => {
  table.tHead.addEventListener("click", (event) => {
    const heading = event.target.closest("th");
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    state.sorts[index] = [heading.cellIndex, sign];
    sort(table, ...state.sorts[index]);
    history.replaceState(state, "");
  });
  if (state.sorts[index]?.[0] < table.rows[0].cells.length) sort(table, ...state.sorts[index]);
});

search.addEventListener("input", () => {
  state.wanted = search.value;
  filter();
  history.replaceState(state, "");
});
addEventListener("hashchange", () => history.replaceState(state, ""));
search.value = state.wanted;
if (state.wanted) filter();
