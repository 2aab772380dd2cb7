// The second column has the bars, which sort as the third does.
for (const head of document.querySelectorAll(".sortable th:not(:nth-child(2))")) {
  const button = document.createElement("button");
  button.append(...head.childNodes);
  head.append(button);
  button.addEventListener("click", () => {
    const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const body = head.closest("table").tBodies[0];
    const key = (row) => row.cells[head.cellIndex].dataset.key ?? row.cells[head.cellIndex].textContent;
    body.append(...[...body.rows].sort((a, b) => sign * key(a).localeCompare(key(b), "en", { numeric: true })));
  });
}

// Paper cannot be clicked, so everything is open there.
let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll("details:not([open])")];
  for (const details of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
});

// A link to a test opens its listing, and whatever that is folded into.
const openTarget = () => {
  const target = document.querySelector("div[id*=t]:target");
  for (const details of [target?.querySelector("details"), target?.closest("details")]) details?.setAttribute("open", "");
};
addEventListener("hashchange", openTarget);
addEventListener("load", openTarget);
