// The Tables dialog: a list that can be searched, with each table's columns folded away.

import { counted, element } from "./elements.js";

const MOST_UNFOLDED = 12;

const search = document.getElementById("table-search");
const plain = (text) => text.toLowerCase().replaceAll("_", " ");

/** Empty tables come last. */
export function showSchema(tables) {
  const sorted = tables.toSorted((a, b) => !a.rows - !b.rows || a.name.localeCompare(b.name));
  search.oninput = () => list(sorted, plain(search.value).trim());
  search.oninput();
}

function list(tables, sought) {
  const matches = ({ name, words }) => [name, words].some((text) => plain(text).includes(sought));
  const found = [...new Set([...tables.filter(matches), ...tables.filter((t) => t.columns.some(matches))])];
  const entries = found.map((table) => {
    const hits = sought ? table.columns.filter(matches) : [];
    return entry(table, hits, found.length <= MOST_UNFOLDED);
  });
  const all = counted(tables.length, "table");
  document.getElementById("table-count").textContent = sought ? `${found.length} of ${all}` : all;
  document.getElementById("table-list").replaceChildren(...entries);
}

function entry(table, hits, open) {
  const facts = [counted(table.rows, "row"), counted(table.columns.length, "column")];
  if (hits.length && !open) facts.push(hits.map((column) => column.words).join(", "));
  const summary = element("summary", {}, table.name, " ", element("small", {}, facts.join(" · ")));
  const columns = table.columns.map((column) =>
    element(hits.includes(column) ? "mark" : "span", { title: `${column.name}: ${column.kind}` }, column.words),
  );
  return element("details", { open }, summary, element("div", {}, ...columns));
}
