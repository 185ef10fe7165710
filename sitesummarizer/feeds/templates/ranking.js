// What the search looks through, and the order of its hits.

// What a word counts for, by where it stands. These were set by trying searches on ordinary sites.
const IN_TITLE = 10, IN_PASSAGE = 3, IN_ADDRESS = 1.5;
const PART_OF_WORD = 0.5; // "tax" in "taxi", beside "tax" or "taxes"
const AS_TYPED = 1; // added for each word when they stand together, in the order typed
const TITLE_COVER = 8; // added for a title that holds nothing else
const TOPIC_BONUS = 3, LINK_BONUS = 0.35; // the second is for each doubling of a page's incoming links
const INDEXED_AT_ONCE = 1000; // pages; the index is built in steps, so that the page answers meanwhile

const entries = [];
let pagesIndexed = 0;

function addEntry(entry) {
  entry.folded = { title: fold(entry.title), passages: fold(entry.passages.join("\n")), address: fold(entry.address) };
  entries.push(entry);
}

const pageAddress = (link) => link.getAttribute("href").split("#")[0];
const quotesByPage = new Map();
for (const quote of all("a.quote")) {
  quotesByPage.set(pageAddress(quote), [...(quotesByPage.get(pageAddress(quote)) ?? []), quote.textContent]);
}

for (const [part, title] of titles) {
  const card = part.closest(".topic"), isTopic = part === card;
  const phrases = all(isTopic ? ".says .chips li" : ".chips li", part).map((chip) => chip.textContent);
  const size = isTopic ? part.querySelector("header b").textContent : `${part.querySelector(".tally").textContent} pages`;
  addEntry({
    title, card, isTopic: true, address: "", bonus: TOPIC_BONUS, passages: [phrases.join(", ")],
    link: element("a", { href: `#${part.id}` }),
    place: isTopic ? `Topic · ${size}` : `Subtopic of ${titles.get(card)} · ${size}`,
  });
}

function indexPages(most = Infinity) {
  for (const { row, card, subtopic } of pageRows.slice(pagesIndexed, pagesIndexed + most)) {
    const link = row.querySelector("a"), about = row.querySelector("p");
    const inLinks = Number(row.lastElementChild.textContent.replaceAll(",", ""));
    const passages = [about?.textContent, about?.dataset.quote, ...(quotesByPage.get(pageAddress(link)) ?? [])];
    addEntry({
      title: link.textContent, card, link, address: addressWords(link), bonus: LINK_BONUS * Math.log2(1 + inLinks),
      passages: passages.filter(Boolean),
      place: [titles.get(card), titles.get(subtopic)].filter(Boolean).join(" › ") || "In no topic",
    });
    pagesIndexed++;
  }
}

setTimeout(function indexSome() {
  indexPages(INDEXED_AT_ONCE);
  if (pagesIndexed < pageRows.length) setTimeout(indexSome);
});

/** 1 for the whole word, less for a part of one, and 0 if it is absent. */
function closeness(term, folded) {
  let best = 0;
  for (let at = find(term, folded); at >= 0 && best < 1; at = find(term, folded, at + 1)) {
    const ending = folded.slice(at + term.stem.length, endOfMatch(term, folded, at));
    const isSameWord = term.stem + ending === term.word || /^(|y|e?s|ies)$/.test(ending);
    best = isSameWord && startsWord(folded, at) ? 1 : PART_OF_WORD;
  }
  return best;
}

/** The entries that hold every word, best first. If none does, those that hold the most. */
function ranked(terms) {
  indexPages();
  const stems = terms.map((term) => term.stem.replace(/[.+]/g, "\\$&"));
  const together = new RegExp(stems.join("\\p{L}{0,3}[^\\p{L}\\p{N}\\n]+"), "u");
  const typedLength = terms.map((term) => term.word).join(" ").length;
  let hits = [], mostWords = 1;
  for (const entry of entries) {
    const { title, passages, address } = entry.folded;
    let score = entry.bonus, words = 0, wordsInTitle = 0;
    for (const term of terms) {
      const inTitle = closeness(term, title);
      const worth = IN_TITLE * inTitle + IN_PASSAGE * closeness(term, passages) + IN_ADDRESS * closeness(term, address);
      score += worth;
      words += worth > 0;
      wordsInTitle += inTitle;
    }
    if (words < mostWords) continue;
    if (words > mostWords) [hits, mostWords] = [[], words];
    if (terms.length > 1) score += AS_TYPED * terms.length * (IN_TITLE * together.test(title) + IN_PASSAGE * together.test(passages));
    score += TITLE_COVER * (wordsInTitle / terms.length) * Math.min(1, typedLength / Math.max(1, title.length));
    hits.push({ entry, score });
  }
  hits.sort((a, b) => b.score - a.score);
  return { hits: repeatsLast(hits.map((hit) => hit.entry)), isPartial: mostWords < terms.length };
}

/** Pages that would look the same in the list should not crowd out the others. */
function repeatsLast(hits) {
  const seen = new Set(), firsts = [], repeats = [];
  for (const hit of hits) {
    const look = `${hit.title}\n${hit.passages[0]}`;
    (seen.has(look) ? repeats : firsts).push(hit);
    seen.add(look);
  }
  return firsts.concat(repeats);
}
