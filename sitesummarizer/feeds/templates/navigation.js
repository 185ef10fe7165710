// Moving about the report: folds, links within the page, the place marked in the menus, and printing.

const folds = all("details");
const sectionSwitch = document.getElementById("by-section"), subjectSwitch = document.getElementById("by-subject");

function setOpen(fold, isOpen) {
  if (isOpen) giveControls(fold); // first, so that a long table is never laid out whole
  fold.open = isOpen;
}

const rememberFolds = () => remember({ open: folds.filter((fold) => fold.open).map((fold) => fold.id) });

onRestore(() => {
  for (const fold of folds) setOpen(fold, memory.open?.includes(fold.id) ?? fold.open);
  if (sectionSwitch) (memory.showsSections ? sectionSwitch : subjectSwitch).checked = true;
});
document.querySelector(".switch")?.addEventListener("change", () => remember({ showsSections: sectionSwitch.checked }));

let openedForPrint = [];
// This event does not bubble, so it is caught on its way down.
document.addEventListener("toggle", ({ target }) => {
  if (openedForPrint.length) return;
  if (target.open) giveControls(target);
  rememberFolds();
}, true);

/** Shows what the address names: a search, or a fold. */
function followAddress() {
  if (queryInAddress() !== null) return searchFor(queryInAddress());
  closeHits();
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.matches("details")) return;
  setOpen(target, true);
  target.scrollIntoView();
}

if (!history.state) followAddress();
rememberFolds();
addEventListener("popstate", ({ state }) => state || followAddress());

addEventListener("click", (event) => {
  const summary = event.target.closest("summary"), link = event.target.closest("a[href^='#']");
  if (summary) giveControls(summary.parentElement);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (Object.keys(link.dataset).length) {
    event.preventDefault();
    rememberFolds();
    history.pushState(memory, "", `#${explorer.id}`);
    explore(link.dataset);
    explorer.scrollIntoView();
    explorer.querySelector("summary").focus({ preventScroll: true });
  } else if (link.hash === location.hash) {
    followAddress(); // the address stays as it is, so no other event tells of the click
  }
});

// Each menu marks the part that crosses a line near the top of the window.
for (const menu of all("nav")) {
  const links = new Map(all("a", menu).map((link) => [document.getElementById(link.hash.slice(1)), link]));
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) links.get(target).ariaCurrent = isIntersecting ? "true" : null;
  }, { rootMargin: "-25% 0px -75% 0px" });
  for (const part of links.keys()) observer.observe(part);
}

// print.css unfolds everything by itself in newer browsers. This does so in the others.
if (!CSS.supports("selector(::details-content)")) {
  addEventListener("beforeprint", () => {
    openedForPrint = folds.filter((fold) => !fold.open);
    for (const fold of openedForPrint) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of openedForPrint.splice(0)) fold.open = false;
  });
}
