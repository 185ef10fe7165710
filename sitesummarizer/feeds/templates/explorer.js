// The table of all pages. It is built from the topics' own rows when it is first opened.

const explorer = document.getElementById("all-pages");
const explorerChoices = all("select", explorer);
const NO_CHOICES = { topic: "", section: "", period: "", filter: "" };

/** Each page's own row, with its topic's card if it has one, in the order that the report was written. */
const pageRows = all("table.searched").flatMap((table) => {
  const card = table.closest(".topic"), subtopic = table.closest(".subtopic");
  return all("tbody tr", table).map((row) => ({ row, card, subtopic }));
});

const titles = new Map(all(".topic, .subtopic").map((part) => [part, part.querySelector(".title").textContent]));

function buildExplorer() {
  const body = explorer.querySelector("tbody"), topicOf = new Map();
  for (const { row, card } of pageRows) {
    const copy = row.cloneNode(true);
    copy.insertCell(1).textContent = titles.get(card) ?? "";
    topicOf.set(copy, card?.id ?? "none");
    body.append(copy);
  }
  const headings = all("th", explorer).map((heading) => heading.textContent);
  const cell = (row, heading) => row.cells[headings.indexOf(heading)].textContent;

  // A period is its first and last month, as in 2024-01/2024-12.
  function isInPeriod(date, period) {
    const [first, last] = period.split("/"), month = date.slice(0, 7);
    return month !== "" && first <= month && month <= last;
  }
  const table = new Table(explorer, (row, { topic, section, period }) =>
    (!topic || topicOf.get(row) === topic)
    && (!section || cell(row, "Section") === section)
    && (!period || isInPeriod(cell(row, "Date"), period)));
  for (const choice of explorerChoices) choice.addEventListener("change", () => table.change({ [choice.name]: choice.value }));
  onRestore(showChoices);
}

function showChoices() {
  for (const choice of explorerChoices) choice.value = memory[explorer.id]?.[choice.name] ?? "";
}

/** Opens the table on the pages behind a tile or a chart's cell. */
function explore(choices) {
  giveControls(explorer);
  explorer.open = true;
  tables.get(explorer.id).change({ ...NO_CHOICES, ...choices });
  showChoices();
}

function giveControls(fold) {
  if (tables.has(fold.id)) return;
  if (fold === explorer) buildExplorer();
  else if (fold.querySelector("table.data")) new Table(fold);
}

document.getElementById("explorer").hidden = false;
