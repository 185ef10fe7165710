// What the report's and the directory's scripts share: matching a reader's words, marking them, and sorting.
"use strict";

// The accents of Latin, Greek and Cyrillic, and the optional vowels of Hebrew and Arabic. Other scripts' marks are letters.
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g;

/** Without case or accents. */
function fold(text) {
  const lower = text.toLowerCase();
  if (!/[^\n -~]/.test(lower)) return lower;
  return lower.normalize("NFKD").replace(ACCENTS, "").replace(/[’‘]/g, "'").replaceAll("ς", "σ").replaceAll("ß", "ss");
}

// In these scripts a word may start after any letter: they have no spaces, or join small words to the next.
const STARTS_ANYWHERE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Arabic}\p{sc=Hebrew}]/u;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
// Punctuation counts only where it is part of a word: 8.5, 1,000, mayor's, c++.
const WORD = /[\p{L}\p{M}\p{N}]+(?:(?:'|(?<=\d)[.,](?=\d))[\p{L}\p{N}]+)*(?:\+\+|#)?/gu;
// A word this long is seldom inside another by chance, as "art" is in "department". So it may match in a compound.
const LONG_WORD = 6;

// What singular and plural differ in: propert(y|ies), tax(es), permit(s).
const ENGLISH_ENDING = /(?<=[a-z]{4})(?:ies|y)$|(?<=[a-z]{2}(?:x|ch|sh|ss))es$|(?<=[a-z]{2}[^su])s$/;

/** What to look for. Quotation marks and commas fall away, and an English plural finds its singular. */
function termsOf(query) {
  return [...new Set(fold(query).match(WORD) ?? [])].map((word) => ({
    word,
    stem: word.replace(/'s$/, "").replace(ENGLISH_ENDING, ""),
    startsAnywhere: word.length >= LONG_WORD || STARTS_ANYWHERE.test(word),
  }));
}

const startsWord = (folded, at) => at === 0 || !LETTER.test(folded[at - 1]) || STARTS_ANYWHERE.test(folded[at - 1]);

/** Where the term next occurs in folded text, or -1. */
function find(term, folded, from = 0) {
  let at = folded.indexOf(term.stem, from);
  while (at >= 0 && !term.startsAnywhere && !startsWord(folded, at)) at = folded.indexOf(term.stem, at + 1);
  return at;
}

const holdsAll = (terms, folded) => terms.every((term) => find(term, folded) >= 0);

/** Where a match ends: with its word, in scripts that show where words end. */
function endOfMatch(term, folded, at) {
  let end = at + term.stem.length;
  while (end < folded.length && LETTER.test(folded[end]) && !STARTS_ANYWHERE.test(folded[end])) end++;
  return end;
}

/** The text as nodes, with each match in a <mark>. */
function highlighted(text, terms) {
  // Folding can change a text's length, so each folded letter remembers the letter that it came from.
  const letters = [...text], origins = [], isMarked = [];
  let folded = "";
  letters.forEach((letter, index) => {
    folded += fold(letter);
    while (origins.length < folded.length) origins.push(index);
  });
  origins.push(letters.length);
  for (const term of terms) {
    for (let at = find(term, folded); at >= 0; at = find(term, folded, at + 1)) {
      for (let index = origins[at]; index < origins[endOfMatch(term, folded, at)]; index++) isMarked[index] = true;
    }
  }
  const runs = [];
  letters.forEach((letter, index) => {
    if (index === 0 || isMarked[index] !== isMarked[index - 1]) runs.push({ text: "", isMarked: isMarked[index] });
    runs.at(-1).text += letter;
  });
  return runs.map((run) => (run.isMarked ? element("mark", {}, run.text) : run.text));
}

/** An address as its words, without the host, which all of a site's pages share. */
function addressWords(link) {
  const path = link.getAttribute("href").replace(/^\w+:\/\/[^/]*|\.html?$/g, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // its bytes are not UTF-8
  }
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** The keys are all numbers or all texts. Empty texts go last, in either direction. */
function sortedBy(items, keyOf, descending = false) {
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b)) * (descending ? -1 : 1);
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => (a.key === "") - (b.key === "") || compare(a.key, b.key)).map(({ item }) => item);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const thousands = (number) => number.toLocaleString("en");
const count = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
