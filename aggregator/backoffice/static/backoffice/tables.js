// A table that is too wide for the page becomes a list of labelled values, so that no amount is cut off or hidden.
// Only the browser knows whether it fits: that depends on the names and amounts in it.
document.addEventListener("DOMContentLoaded", () => {
  const tables = [...document.querySelectorAll(".rows, #result_list")].filter((table) => table.querySelector("th"));
  for (const table of tables) {
    const [head, ...rows] = table.rows;
    const labels = [...head.cells].map((cell) => (cell.querySelector("input") ? "" : cell.textContent.trim()));
    for (const cell of rows.flatMap((row) => [...row.cells])) {
      cell.dataset.label = labels[cell.cellIndex] ?? "";
      cell.classList.toggle("blank", !cell.children.length && !cell.textContent.trim());
    }
  }
  const fit = () => {
    for (const table of tables) {
      table.classList.remove("stacked");
      const isTable = getComputedStyle(table).display === "table"; // On a small screen the theme's lists are not.
      table.classList.toggle("stacked", !isTable || table.offsetWidth > table.parentElement.clientWidth + 1);
    }
  };
  fit();
  document.fonts.ready.then(fit);
  for (const event of ["load", "resize", "toggle"]) addEventListener(event, fit, event === "toggle");
});
