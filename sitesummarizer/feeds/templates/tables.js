// Sorting and filtering, for every table of class "data". A table gets its controls when its fold is first opened.

const ROWS_AT_FIRST = 50, MORE_ROWS = 500; // laying out many thousands at once would stall the page
const FEW_ROWS = 8; // these need no filter
const tables = new Map(); // by the id of their fold

class Table {
  /** `passes(row, state)` is a further test for rows, beside the typed filter. */
  constructor(fold, passes = () => true) {
    this.id = fold.id;
    this.passes = passes;
    this.table = fold.querySelector("table.data");
    this.headings = [...this.table.tHead.rows[0].cells];
    this.rows = [...this.table.tBodies[0].rows];
    this.sorted = this.rows;
    this.texts = new Map();
    this.addControls(fold);
    tables.set(this.id, this);
    onRestore(() => this.show());
  }

  get state() {
    return { filter: "", column: null, descending: false, limit: ROWS_AT_FIRST, ...memory[this.id] };
  }

  change(changes) {
    remember({ [this.id]: { ...this.state, limit: ROWS_AT_FIRST, ...changes } });
    this.show();
  }

  addControls(fold) {
    const name = fold.querySelector(".title").textContent;
    this.box = element("input", { type: "search", dir: "auto", placeholder: "Filter", ariaLabel: `Filter: ${name}` });
    this.box.addEventListener("input", () => this.change({ filter: this.box.value }));
    this.status = element("span", { role: "status" });
    const tools = fold.querySelector(".tools") ?? element("div", { className: "tools", hidden: this.rows.length <= FEW_ROWS });
    tools.prepend(this.box);
    tools.append(this.status);
    this.more = element("button", { type: "button", className: "more" });
    this.more.addEventListener("click", () => this.change({ limit: this.state.limit + MORE_ROWS }));
    this.table.before(tools);
    this.table.after(this.more);
    if (this.rows.length < 2) return;
    this.headings.forEach((heading, column) => {
      const largestFirst = heading.matches(".number") || heading.textContent === "Date";
      heading.append(element("button", { type: "button" }, ...heading.childNodes));
      heading.addEventListener("click", () => {
        this.change({ column, descending: this.state.column === column ? !this.state.descending : largestFirst });
      });
    });
  }

  show() {
    const state = this.state, terms = termsOf(state.filter);
    if (this.box.value !== state.filter) this.box.value = state.filter;
    this.sort(state);
    let matches = 0;
    for (const row of this.sorted) {
      const isMatch = this.passes(row, state) && (!terms.length || holdsAll(terms, this.textOf(row)));
      matches += isMatch;
      row.classList.toggle("off-screen", !isMatch || matches > state.limit); // on paper, every row shows
    }
    const total = count(this.rows.length, "row");
    this.status.textContent = matches < this.rows.length ? `${thousands(matches)} of ${total}` : total;
    this.more.hidden = matches <= state.limit;
    this.more.textContent = `Show ${thousands(Math.min(MORE_ROWS, matches - state.limit))} more`;
  }

  textOf(row) {
    if (!this.texts.has(row)) {
      const parts = [...row.cells].flatMap((cell) => [...cell.childNodes].map((node) => node.textContent));
      const link = row.querySelector("a[href*='/']");
      this.texts.set(row, fold(`${parts.join(" ")} ${link ? addressWords(link) : ""}`));
    }
    return this.texts.get(row);
  }

  sort({ column, descending }) {
    const order = `${column} ${descending}`;
    if (order === (this.order ?? "null false")) return;
    this.order = order;
    this.headings.forEach((heading, index) => {
      heading.ariaSort = index !== column ? null : descending ? "descending" : "ascending";
    });
    this.sorted = column === null ? this.rows : sortedBy(this.rows, (row) => sortKey(row.cells[column]), descending);
    const body = this.table.tBodies[0];
    body.replaceChildren();
    for (const row of this.sorted) body.append(row);
  }
}

function sortKey(cell) {
  const text = (cell.querySelector("a") ?? cell).textContent.trim();
  return cell.matches(".number") ? Number(text.replaceAll(",", "")) : text;
}
