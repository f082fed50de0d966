const form = document.getElementById("filters");
if (form) {
  const batches = [...document.querySelectorAll(".batch")];
  const texts = new Map();
  const textOf = (row) => {
    if (!texts.has(row)) texts.set(row, row.textContent.toLowerCase());
    return texts.get(row);
  };
  const apply = () => {
    const { text, ...choices } = Object.fromEntries(new FormData(form));
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = Object.entries(choices).filter(([, value]) => value);
    let shown = 0;
    for (const batch of batches) {
      const before = shown;
      for (const row of batch.children) {
        row.hidden = !(
          chosen.every(([name, value]) => row.dataset[name] === value) &&
          words.every((word) => textOf(row).includes(word))
        );
        shown += !row.hidden;
      }
      batch.hidden = shown === before;
    }
    document.getElementById("shown").textContent = shown.toLocaleString("en");
  };
  form.addEventListener("input", apply);
  form.addEventListener("change", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
}

// Paper cannot be clicked open.
let closed = [];
addEventListener("beforeprint", () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  for (const each of closed) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of closed) each.open = false;
});
