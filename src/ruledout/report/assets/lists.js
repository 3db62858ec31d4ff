// Filters and orders the rows of every view at once.

const PAGE = 100; // rows at a time: laying out thousands would make each keystroke wait
const tabs = all("nav a");
const views = all(".view");
const rowsByView = views.map((view) =>
  all(".item", view).map((item) => ({ item, records: item.dataset.records.split(" ") })),
);

const filters = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));

function ranked(rows, ranks, name) {
  const found = [];
  for (const row of rows) {
    const rank = Math.max(...row.records.map((record) => ranks[record]));
    // Of one record's rows, the option that was asked for comes first.
    const isNamed = rank >= EXACT && fold(row.item.querySelector(".title").textContent) === name;
    if (rank) found.push({ item: row.item, rank: rank + isNamed });
  }
  return found.sort((one, other) => other.rank - one.rank).map(({ item }) => item);
}

function putInOrder(view, items) {
  // Moving a row takes the focus from it, so rows that are in order stay where they are.
  if (all(".item.shown", view).every((item, place) => item === items[place])) return;
  for (const item of items.toReversed()) item.parentElement.prepend(item);
}

function showRows(limit) {
  const wanted = filters();
  const { path, isMentioned, ranks } = search(wanted);
  views.forEach((view, number) => {
    const matching = ranked(rowsByView[number], ranks, fold(wanted.query ?? ""));
    const shown = new Set(matching.slice(0, limit));
    for (const { item } of rowsByView[number]) item.classList.toggle("shown", shown.has(item));
    putInOrder(view, [...shown]);
    for (const group of all(".group", view)) group.hidden = !group.querySelector(".shown");
    view.querySelector(".more").hidden = matching.length <= limit;
    view.querySelector(".no-match").hidden = matching.length > 0 || rowsByView[number].length === 0;
    tabs[number].querySelector(".count").textContent = matching.length;
  });
  form.querySelector("[type=reset]").hidden = Object.keys(wanted).length === 0;
  form.querySelector(".governing").hidden = path === null;
  form.querySelector(".governing code").textContent = path || ".";
  form.querySelector(".as-text").hidden = !isMentioned;
}

