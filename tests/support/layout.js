// Faults of layout, as lists that should be empty. The tests of every browser share them.
({
  openEveryFold() {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
  },

  /** Text that sticks out of the window, and words that are split over two lines. */
  overflowing() {
    const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    const walker = document.createTreeWalker(document.querySelector("body"), NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (!node.data.trim() || !node.parentElement.checkVisibility()) continue;
      range.selectNodeContents(node);
      const { left, right } = range.getBoundingClientRect();
      if (left < -1 || right > innerWidth + 1) faults.push(`outside: ${node.data}`);
      if (range.getClientRects().length < 2) continue;
      for (const word of node.data.matchAll(/[\p{sc=Latin}\p{sc=Cyrillic}]{2,}/gu)) {
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size > 1) faults.push(`split: ${word[0]} in ${node.data}`);
      }
    }
    return faults;
  },

  /** Tiles with no name or no count, or whose text does not fit. */
  unreadableTiles() {
    const faults = [], range = new Range(), LEEWAY = 2;
    for (const tile of document.querySelectorAll(".tile, .part")) {
      if (!tile.checkVisibility()) continue;
      const outer = tile.getBoundingClientRect();
      range.selectNodeContents(tile);
      const inner = range.getBoundingClientRect();
      const fits = inner.left >= outer.left - LEEWAY && inner.right <= outer.right + LEEWAY && inner.bottom <= outer.bottom + LEEWAY;
      if (!fits || !/\S.* [\d,]+$/.test(tile.querySelector("a").textContent)) faults.push(tile.innerText);
    }
    return faults;
  },
})
