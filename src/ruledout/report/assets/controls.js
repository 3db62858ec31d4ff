// The mouse and the keyboard.

const COPIED_MILLISECONDS = 1500;
const DOUBLE_CLICK_MILLISECONDS = 500;
const DOUBLE_CLICK_PIXELS = 8;
let wasPressedOutside = false;
let firstClick;

function showMore() {
  const firstNew = place.limit;
  changeList(place.limit * 2);
  all(".shown", currentView())[firstNew].querySelector("a").focus({ preventScroll: true });
}

function moveFocus(step) {
  const rows = all(".shown a.row", currentView());
  const next = rows[rows.indexOf(document.activeElement) + step];
  (next ?? (step < 0 ? form.elements.query : null))?.focus();
}

function searchAsText() {
  form.elements.query.value = `"${form.elements.query.value.trim()}"`;
  form.elements.query.focus();
  changeList(PAGE);
}

async function copy(button) {
  const command = button.previousElementSibling;
  getSelection().selectAllChildren(command); // all that is left where the clipboard is refused
  try {
    await navigator.clipboard.writeText(command.textContent);
  } catch {
    return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = dialog.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), COPIED_MILLISECONDS);
}

// Browsers do not all count a second click, when the first one has put something else under the pointer.
function isSecondClick({ detail, timeStamp, x, y }) {
  if (!firstClick || !detail) return false; // a key has no count
  const isNear = Math.hypot(x - firstClick.x, y - firstClick.y) < DOUBLE_CLICK_PIXELS;
  return detail > 1 || (isNear && timeStamp - firstClick.timeStamp < DOUBLE_CLICK_MILLISECONDS);
}

// A selection that is dragged out of the panel ends in a click on the backdrop too.
document.addEventListener("pointerdown", (event) => (wasPressedOutside = event.target === dialog));
document.addEventListener("pointerup", (event) => (wasPressedOutside &&= event.target === dialog));

document.addEventListener("click", (event) => {
  const { target } = event;
  // The second half of a double click must not act on what the first half put under the pointer.
  if (isSecondClick(event) && dialog.open !== firstClick.wasOpen) return event.preventDefault();
  firstClick = { x: event.x, y: event.y, timeStamp: event.timeStamp, wasOpen: dialog.open };
  if ((target === dialog && wasPressedOutside) || target.closest(".close")) return dialog.close();
  if (target.closest(".more")) return showMore();
  if (target.closest(".as-text")) return searchAsText();
  if (target.closest(".copy")) return copy(target);
  // The browser's own jump would drop the focus, which closing the record must give back.
  const link = target.closest("a[href^='#']");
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

dialog.addEventListener("close", () => dialog.open || leaveRecord());
dialog.addEventListener("scrollend", () => remember({ panelScroll: addressedArticle()?.scrollTop ?? 0 }), true);
form.addEventListener("input", () => changeList(PAGE));
form.addEventListener("reset", () => {
  form.elements.query.focus();
  setTimeout(() => changeList(PAGE)); // the fields are emptied after this event
});
form.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("popstate", followHistory);

followHistory();
