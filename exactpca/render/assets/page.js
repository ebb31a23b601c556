"use strict";

function button(label, action) {
  const made = document.createElement("button");
  made.textContent = label;
  made.addEventListener("click", action);
  return made;
}

// The answer and the check come after the steps, so they are hidden with them.
function sequel(list) {
  const found = [];
  let next = list.nextElementSibling;
  for (; next && !next.matches("h1, h2, h3, hr, ol.steps"); next = next.nextElementSibling) {
    found.push(next);
  }
  return found;
}

for (const list of document.querySelectorAll("ol.steps")) {
  const stages = [...[...list.children].map((step) => [step]), sequel(list)].filter((s) => s.length);
  let shown = stages.length;
  const show = (count) => {
    shown = count;
    stages.forEach((stage, place) => {
      for (const part of stage) part.classList.toggle("unrevealed", place >= shown);
    });
    more.classList.toggle("unrevealed", shown >= stages.length);
  };
  const start = document.createElement("p");
  const more = document.createElement("p");
  start.append(button("One step at a time", () => show(1)));
  more.append(button("Next step", () => show(shown + 1)), button("Show all", () => show(stages.length)));
  list.before(start);
  list.after(more);
  show(shown);
}

for (const display of document.querySelectorAll(".display")) {
  const copy = button("Copy LaTeX", async () => {
    try {
      await navigator.clipboard.writeText(display.dataset.latex);
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = "Copy LaTeX"), 1500);
    } catch {
      prompt("Copy this LaTeX:", display.dataset.latex);
    }
  });
  copy.className = "copy";
  display.append(copy);
}
