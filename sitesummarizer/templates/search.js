const box = document.querySelector("search input"), found = document.querySelector("search output");
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const texts = new Map();
function matches(element, words) {
  if (!texts.has(element)) {
    const address = element.matches("li") ? element.querySelector("a")?.getAttribute("href") ?? "" : "";
    texts.set(element, fold(`${element.textContent} ${address.replace(/^\w+:\/\/[^/]*/, "")}`));
  }
  return words.every((word) => texts.get(element).includes(word));
}
function filter() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  let groups = 0, pages = 0;
  for (const group of document.querySelectorAll("[data-group]")) {
    const items = [...group.querySelectorAll("[data-pages] li")];
    const hits = new Set(words.length ? items.filter((item) => matches(item, words)) : []);
    for (const item of items) item.hidden = hits.size > 0 && !hits.has(item);
    for (const list of group.querySelectorAll("details")) {
      list.open = hits.size > 0 && list.querySelector("[data-pages] li:not([hidden])") !== null;
    }
    const said = [...group.querySelectorAll("[data-text]")].some((part) => matches(part, words));
    group.hidden = words.length > 0 && !said && !hits.size;
    groups += !group.hidden && group.dataset.group === "counted";
    pages += hits.size;
  }
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const counts = [count(groups, box.dataset.noun), ...(pages ? [count(pages, "page")] : [])];
  found.textContent = words.length ? counts.join(", ") : "";
}
box.closest("search").hidden = false;
box.addEventListener("input", filter);
addEventListener("click", (event) => {
  const target = document.getElementById(event.target.closest("a[href^='#']")?.getAttribute("href").slice(1));
  if (!target) return;
  if (box.value) { box.value = ""; filter(); }
  if (target.matches("details")) target.open = true;
});
