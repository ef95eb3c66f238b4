// Lets a results table be sorted by any column and, if it is long, searched and paged.

const FEWEST_TO_SORT = 6;
const PAGE = 30;
const order = new Intl.Collator(undefined, { numeric: true });

// By title, so that a table that the page has just refreshed stays as its reader left it.
const views = new Map();

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function compare(first, second, direction) {
  if (!first.matches(".number")) return direction * order.compare(first.textContent.trim(), second.textContent.trim());
  const [one, other] = [first.dataset.value, second.dataset.value];
  // What is not known goes last, either way.
  return one && other ? direction * (one - other) : !one - !other;
}

class SortedTable {
  constructor(frame) {
    const title = frame.getAttribute("aria-label");
    if (!views.has(title)) views.set(title, { column: null, direction: 1, words: "", page: 0 });
    this.view = views.get(title);
    this.body = frame.querySelector("tbody");
    this.rows = [...this.body.rows];
    this.headings = [...frame.querySelectorAll('thead [scope="col"]')];
    this.headings.forEach((heading, column) => this.makeSortable(heading, column));
    if (this.rows.length > PAGE) frame.after(this.makeControls(title));
    this.show();
  }

  makeSortable(heading, column) {
    const onclick = () => this.change({ column, direction: this.view.column === column ? -this.view.direction : 1, page: 0 });
    heading.replaceChildren(make("button", { type: "button", className: "sort", textContent: heading.textContent, onclick }));
  }

  makeControls(title) {
    const oninput = ({ target }) => this.change({ words: target.value, page: 0 });
    const search = make("input", { type: "search", placeholder: "Search", ariaLabel: `Search ${title}`, value: this.view.words, oninput });
    const turn = (textContent, by) =>
      make("button", { type: "button", className: "button small", textContent, onclick: () => this.change({ page: this.view.page + by }) });
    this.pager = { previous: turn("Previous", -1), place: make("span", { className: "help", role: "status" }), next: turn("Next", 1) };
    const controls = make("div", { className: "row table-controls screen-only" });
    controls.append(search, ...Object.values(this.pager));
    return controls;
  }

  change(fields) {
    Object.assign(this.view, fields);
    this.show();
  }

  matching() {
    const { column, direction, words } = this.view;
    const wanted = words.toLowerCase().split(/\s+/).filter(Boolean);
    const rows = this.rows.filter((row) => wanted.every((word) => row.textContent.toLowerCase().includes(word)));
    return column === null ? rows : rows.sort((one, other) => compare(one.cells[column], other.cells[column], direction));
  }

  show(size = PAGE) {
    const rows = this.matching();
    const start = size * Math.min(this.view.page, Math.max(Math.ceil(rows.length / size) - 1, 0));
    const end = Math.min(start + size, rows.length);
    this.body.replaceChildren(...rows.slice(start, end));
    this.headings.forEach((heading, column) => {
      heading.ariaSort = column === this.view.column ? (this.view.direction > 0 ? "ascending" : "descending") : null;
    });
    if (!this.pager) return;
    this.pager.place.textContent = rows.length ? `${start + 1}–${end} of ${rows.length.toLocaleString()}` : "No rows match";
    this.pager.previous.disabled = start === 0;
    this.pager.next.disabled = end === rows.length;
  }
}

const tables = new Map();

// By title too, so that what the reader has opened stays open.
const unfolded = new Set();
const titleOf = (fold) => fold.querySelector("summary").textContent;

function enhance() {
  for (const fold of document.querySelectorAll("#dashboard details.folded")) fold.open ||= unfolded.has(titleOf(fold));
  for (const frame of tables.keys()) if (!frame.isConnected) tables.delete(frame);
  for (const frame of document.querySelectorAll(".data-table > .table")) {
    const isLong = frame.querySelector("tbody").rows.length >= FEWEST_TO_SORT;
    if (isLong && !tables.has(frame) && !frame.closest(".one-question")) tables.set(frame, new SortedTable(frame));
  }
}

enhance();
document.addEventListener("htmx:load", enhance);
document.addEventListener("toggle", ({ target }) => target.matches(".folded") && unfolded[target.open ? "add" : "delete"](titleOf(target)), true);
addEventListener("beforeprint", () => document.querySelectorAll("details.folded").forEach((fold) => (fold.open = true)));
addEventListener("beforeprint", () => tables.forEach((table) => table.show(table.rows.length)));
addEventListener("afterprint", () => tables.forEach((table) => table.show()));
