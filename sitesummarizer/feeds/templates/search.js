// The search box, and the hits under it.

const HITS_AT_ONCE = 20;
const PASSAGE_LENGTH = 190, BEFORE_MATCH = 50; // characters
const search = document.querySelector("search"), searchBox = search.querySelector("input");
const hitsPanel = search.querySelector(".hits"), hitList = search.querySelector("ol"), moreHits = search.querySelector("button");
let found = { hits: [], terms: [] };

/** The entry's passage with the most of the words, cut to the part around the first. */
function bestPassage(entry, terms) {
  const places = (passage) => terms.map((term) => find(term, fold(passage))).filter((at) => at >= 0);
  const passage = entry.passages.reduce((best, next) => (places(next).length > places(best).length ? next : best), entry.passages[0] ?? "");
  if (passage.length <= PASSAGE_LENGTH) return passage;
  const first = places(passage).length ? Math.min(...places(passage)) : 0;
  const start = first > PASSAGE_LENGTH - BEFORE_MATCH ? first - BEFORE_MATCH : 0, end = start + PASSAGE_LENGTH;
  let part = passage.slice(start, end);
  if (start > 0) part = `…${part.replace(/^\S{0,20}\s/, "")}`;
  return end < passage.length ? `${part.replace(/\s\S{0,20}$/, "")}…` : part;
}

function hitItem(entry, terms) {
  const link = entry.link.cloneNode(false);
  const passage = bestPassage(entry, terms);
  // A page found by its address alone shows it, so that the reader sees why.
  const isExplained = holdsAll(terms, fold(`${entry.title} ${passage}`)) || !terms.some((term) => find(term, entry.folded.address) >= 0);
  link.append(
    element("b", {}, ...highlighted(entry.title, terms)),
    element("span", { className: "passage" }, ...highlighted(passage, terms)),
    element("span", { className: "place" }, entry.place, ...(isExplained ? [] : [" · ", ...highlighted(entry.address, terms)])),
  );
  return element("li", { className: entry.card?.classList[1] ?? "" }, link);
}

function listMoreHits() {
  const shown = hitList.children.length;
  hitList.append(...found.hits.slice(shown, shown + HITS_AT_ONCE).map((entry) => hitItem(entry, found.terms)));
  moreHits.hidden = hitList.children.length >= found.hits.length;
}

function describeHits({ hits, isPartial }) {
  if (!hits.length) return "Nothing in the titles, descriptions and quotes matches.";
  const topics = hits.filter((hit) => hit.isTopic).length, pages = hits.length - topics;
  const counts = [topics && count(topics, "topic"), pages && count(pages, "page")].filter(Boolean).join(" and ");
  return isPartial ? `Nothing has every word. With some of them: ${counts}` : counts;
}

function showHits() {
  const terms = termsOf(memory.query ?? "");
  hitsPanel.hidden = !terms.length || !memory.showsHits;
  if (hitsPanel.hidden) return;
  found = { terms, ...ranked(terms) };
  hitsPanel.querySelector("[role=status]").textContent = describeHits(found);
  hitList.replaceChildren();
  hitsPanel.scrollTop = 0;
  listMoreHits();
}

function searchFor(query) {
  if (searchBox.value !== query) searchBox.value = query;
  remember({ query, showsHits: true }, addressWithQuery(query));
  showHits();
}

function closeHits() {
  if (hitsPanel.hidden) return;
  remember({ showsHits: false });
  hitsPanel.hidden = true;
}

search.hidden = false;
searchBox.addEventListener("input", () => searchFor(searchBox.value));
searchBox.addEventListener("click", () => hitsPanel.hidden && searchBox.value && searchFor(searchBox.value));
moreHits.addEventListener("click", () => {
  const shown = hitList.children.length;
  listMoreHits();
  hitList.children[shown].firstChild.focus();
});
for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, (event) => event.target instanceof Element && !search.contains(event.target) && closeHits());
}

search.addEventListener("keydown", (event) => {
  const isInBox = event.target === searchBox;
  if (event.isComposing) return;
  if (event.key === "Escape" && !hitsPanel.hidden) {
    closeHits();
    searchBox.focus();
  } else if (isInBox && hitsPanel.hidden && ["Enter", "ArrowDown"].includes(event.key)) {
    searchFor(searchBox.value);
  } else if (["ArrowDown", "ArrowUp"].includes(event.key) || (isInBox && event.key === "Enter")) {
    const stops = [searchBox, ...all("a, button:not([hidden])", hitsPanel)];
    stops[stops.indexOf(event.target) + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
  } else {
    return;
  }
  event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input[type=search], select")) return;
  event.preventDefault();
  searchBox.select();
  searchBox.focus();
});

for (const chip of all(".terms .chips li")) {
  const button = element("button", { type: "button", title: "Search for this" }, ...chip.childNodes);
  button.addEventListener("click", () => {
    searchBox.focus();
    searchFor(button.textContent);
  });
  chip.append(button);
}

onRestore(() => {
  searchBox.value = memory.query ?? "";
  showHits();
});
