// Shows the view or the record that the address names, and filters every view at once.
"use strict";

const PAGE = 100; // rows at a time: laying out thousands would make each keystroke wait
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const form = document.querySelector("form");
const dialog = document.querySelector("dialog");
const tabs = all("nav a");
const views = all(".view");
const records = all("article");
const recordsById = new Map(records.map((record) => [record.id, record]));
let currentView = views[0];
let rowLimit = PAGE;
let searchTexts;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function searchText(record) {
  // Our own labels are left out: they would match every record.
  const parts = all("h2, .callout span, .prose > :not(h3), dd", record);
  return fold(parts.map((part) => part.textContent).join("\n"));
}

function applyFilters(limit = PAGE) {
  rowLimit = limit;
  const { query, state, type, tag } = Object.fromEntries(new FormData(form));
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (words.length) searchTexts ??= records.map(searchText);
  const passes = records.map(
    ({ dataset }, number) =>
      (!state || dataset.state === state || dataset.tone === state) &&
      (!type || dataset.type === type) &&
      (!tag || JSON.parse(dataset.tags).includes(tag)) &&
      words.every((word) => searchTexts[number].includes(word)),
  );
  views.forEach((view, number) => {
    const items = all(".item", view);
    const matching = items.filter((item) => item.dataset.records.split(" ").some((record) => passes[record]));
    const shown = new Set(matching.slice(0, limit));
    for (const item of items) item.classList.toggle("shown", shown.has(item));
    for (const group of all(".group", view)) group.hidden = !group.querySelector(".shown");
    view.querySelector(".more").hidden = matching.length <= limit;
    view.querySelector(".no-match").hidden = matching.length > 0 || items.length === 0;
    tabs[number].querySelector(".count").textContent = matching.length;
  });
  form.querySelector("[type=reset]").hidden = !(query || state || type || tag);
}

function addressed() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return ""; // a link that was cut short in the middle of an escape
  }
}

function followAddress() {
  const name = addressed();
  currentView = views.find((view) => view.id === name) ?? (name ? currentView : views[0]);
  views.forEach((view, number) => {
    view.classList.toggle("current", view === currentView);
    tabs[number].ariaCurrent = view === currentView ? "page" : null;
  });
  const record = recordsById.get(name);
  dialog.querySelector(".current")?.classList.remove("current");
  if (!record) return dialog.close();
  record.classList.add("current");
  dialog.ariaLabel = record.querySelector("h2").textContent;
  if (!dialog.open) dialog.showModal();
  record.focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

function go(hash) {
  if (location.hash !== hash) history.pushState(null, "", hash);
  followAddress();
}

function showMore() {
  const firstNew = rowLimit;
  applyFilters(rowLimit * 2);
  all(".shown", currentView)[firstNew].querySelector("a").focus({ preventScroll: true });
}

function moveFocus(step) {
  const rows = all(".shown a.row", currentView);
  const next = rows[rows.indexOf(document.activeElement) + step];
  (next ?? (step < 0 ? form.elements.query : null))?.focus();
}

document.addEventListener("click", (event) => {
  if (event.target === dialog || event.target.closest(".close")) return dialog.close();
  if (event.target.closest(".more")) return showMore();
  // The browser's own jump would drop the focus, which closing the record must give back.
  const link = event.target.closest("a[href^='#']");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(link.hash);
  }
});

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const isTyping = event.target === form.elements.query;
  const isOnRow = event.target.matches("a.row");
  if (event.key === "/" && !isTyping) form.elements.query.select();
  else if ((event.key === "j" && !isTyping) || (event.key === "ArrowDown" && (isOnRow || isTyping))) moveFocus(1);
  else if ((event.key === "k" && !isTyping) || (event.key === "ArrowUp" && isOnRow)) moveFocus(-1);
  else return;
  event.preventDefault();
});

dialog.addEventListener("close", () => {
  if (!dialog.open && recordsById.has(addressed())) go(`#${currentView.id}`);
});
form.addEventListener("input", () => applyFilters());
form.addEventListener("reset", () => {
  form.elements.query.focus();
  setTimeout(applyFilters); // the fields are emptied after this event
});
form.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("hashchange", followAddress);

applyFilters();
followAddress();
