// Searching, filtering and ordering the directory's sites.

const MOST_MARKED = 200; // sites; marking thousands at each key would stall the page
const searchBox = document.querySelector("search input"), tools = document.querySelector(".tools");
const list = document.querySelector(".sites"), choices = all("select", tools);
const sites = all("article").map((card) => {
  const parts = all("[data-searched]", card);
  return { card, parts, isMarked: false, folded: fold(parts.map((part) => part.textContent).join("\n")) };
});
let shownOrder = "";

function inOrder(order) {
  if (!order) return sites;
  if (order === "pages") return sortedBy(sites, (site) => Number(site.card.dataset.pages), true);
  const selector = order === "title" ? "h2" : `[data-column="${order}"]`;
  return sortedBy(sites, (site) => site.card.querySelector(selector)?.textContent ?? "");
}

function show() {
  const { query = "", state = "", order = "" } = memory, terms = termsOf(query);
  const ordered = inOrder(order);
  if (order !== shownOrder) for (const site of ordered) list.append(site.card);
  shownOrder = order;
  let shown = 0;
  for (const site of ordered) {
    site.card.hidden = (state && site.card.dataset.state !== state) || !holdsAll(terms, site.folded);
    shown += !site.card.hidden;
    const needsMarks = terms.length > 0 && !site.card.hidden && shown <= MOST_MARKED;
    if (needsMarks || site.isMarked) {
      for (const part of site.parts) part.replaceChildren(...highlighted(part.textContent, needsMarks ? terms : []));
    }
    site.isMarked = needsMarks;
  }
  tools.querySelector("[role=status]").textContent = shown < sites.length ? `${thousands(shown)} of ${count(sites.length, "site")}` : "";
}

searchBox.addEventListener("input", () => {
  remember({ query: searchBox.value }, addressWithQuery(searchBox.value));
  show();
  scrollTo(0, 0);
});
for (const choice of choices) {
  choice.addEventListener("change", () => {
    remember({ [choice.name]: choice.value });
    show();
  });
}

searchBox.closest("search").hidden = tools.hidden = false;
if (!history.state) remember({ query: queryInAddress() ?? "" });
onRestore(() => {
  searchBox.value = memory.query ?? "";
  for (const choice of choices) choice.value = memory[choice.name] ?? "";
  show();
});
