// What the reader has typed, opened and sorted. It is kept with the history's entry, so Back and reload restore it.

let memory = history.state ?? {};
const restorers = [];

/** `address` replaces the entry's own, so that a search can be bookmarked or sent on. */
function remember(changes, address) {
  Object.assign(memory, changes);
  try {
    history.replaceState(memory, "", address);
  } catch {
    // Safari refuses when this is called very often, and a sandboxed frame may. The page works without it.
  }
}

/** Calls `restore` now, and whenever Back or Forward brings another state. */
function onRestore(restore) {
  restorers.push(restore);
  restore();
}

addEventListener("popstate", ({ state }) => {
  if (!state) return remember({}); // a link within the page made a new entry, which inherits the state
  memory = state;
  for (const restore of restorers) restore();
});

/** The search that the address names, as in report.html#q=property+tax. */
const queryInAddress = () => new URLSearchParams(location.hash.slice(1)).get("q");

function addressWithQuery(query) {
  if (query) return `#${new URLSearchParams({ q: query })}`;
  return queryInAddress() === null ? undefined : location.href.split("#")[0];
}
