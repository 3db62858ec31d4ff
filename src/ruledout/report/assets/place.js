// Keeps the reader's place in the address and the history, so that Back, a reload and a link all return to it.
//
// The address is `#/VIEW?FILTERS` or `#RECORD`. An entry of the history also holds `place`.

const dialog = document.querySelector("dialog");
const articlesById = new Map(articles.map((article) => [article.id, article]));
let place = {
  list: `#${views[0].id}`, // the address of the list, which may lie behind a record
  limit: PAGE,
  depth: 0, // how many entries of the history were added by opening records
  panelScroll: 0,
};
let shownRows;
let isClosing = false;

const currentView = () => views.find((view) => `#${view.id}` === place.list.split("?")[0]) ?? views[0];

function addressedArticle() {
  try {
    return articlesById.get(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined; // a link that was cut short in the middle of an escape
  }
}

function listAddress(view) {
  const query = String(new URLSearchParams(filters()));
  return `#${view.id}${query && "?"}${query}`;
}

function remember(changes, address = location.href) {
  place = { ...place, ...changes };
  try {
    history.replaceState(place, "", address);
  } catch {
    // Browsers allow only so many changes a minute. The next one catches up.
  }
}

function showList() {
  views.forEach((view, number) => {
    view.classList.toggle("current", view === currentView());
    tabs[number].ariaCurrent = view === currentView() ? "page" : null;
  });
  const rows = JSON.stringify([filters(), place.limit]);
  if (rows !== shownRows) showRows(place.limit);
  shownRows = rows;
}

function showArticle(article) {
  dialog.querySelector("article.current")?.classList.remove("current");
  if (!article) return dialog.close();
  article.classList.add("current");
  dialog.ariaLabel = article.querySelector("h2").textContent;
  if (!dialog.open) dialog.showModal();
  article.focus({ preventScroll: true });
  article.scrollTop = place.panelScroll;
}

function followHistory() {
  if (history.state) place = history.state;
  else if (location.hash.startsWith("#/")) remember({ list: location.hash, limit: PAGE, depth: 0 });
  else remember({ depth: 0, panelScroll: 0 });
  if (isClosing) remember({}, place.list); // the page may have been opened at a record
  isClosing = false;
  const wanted = new URLSearchParams(place.list.split("?").slice(1).join("?"));
  for (const field of all("input, select", form)) field.value = wanted.get(field.name) ?? "";
  showList();
  showArticle(addressedArticle());
}

function go(hash) {
  const view = views.find((each) => `#${each.id}` === hash);
  const address = view ? listAddress(view) : hash;
  if (address === location.hash) return;
  remember({ panelScroll: addressedArticle()?.scrollTop ?? 0 });
  const changes = view ? { list: address, depth: 0 } : { depth: place.depth + 1, panelScroll: 0 };
  history.pushState({ ...place, ...changes }, "", address);
  followHistory();
}

function changeList(limit) {
  const list = listAddress(currentView());
  remember({ list, limit }, list);
  showList();
}

// Steps back over the records that were opened, so that Back does not open each again.
function leaveRecord() {
  if (isClosing || !addressedArticle()) return;
  isClosing = true;
  if (place.depth) history.go(-place.depth);
  else followHistory();
}

