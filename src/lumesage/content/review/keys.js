// Each shortcut clicks or focuses the element that names its key.
const fields = "input, textarea, select";
let isLeaving = false;

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const field = event.target.closest(fields);
  if (field && event.key === "Escape") return field.blur();
  if (field && !(field.matches("select") && event.key === "Enter")) return;
  if (event.key === "Enter" && event.target.closest("a, button, summary")) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key)}" i]`);
  if (!target) return;
  event.preventDefault();
  // A key that is held down would label cases that nobody has read.
  if (event.repeat || isLeaving) return;
  if (target.matches(fields)) {
    target.focus();
    target.select?.();
  } else target.click();
});

addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));

addEventListener("DOMContentLoaded", () => {
  document.querySelector("#take")?.addEventListener("click", (event) => {
    for (const input of document.querySelectorAll("[data-read]")) input.value = input.dataset.read;
    event.currentTarget.blur();
  });

  // The criteria of one answer share its evidence, so the reader's place in it is kept.
  const subject = document.querySelector("[data-subject]")?.dataset.subject;
  if (!subject) return;
  const panes = [...document.querySelectorAll(".material, .reading")];
  const [last, ...places] = JSON.parse(sessionStorage.place ?? "[]");
  if (last === subject) panes.forEach((pane, number) => (pane.scrollTop = places[number]));
  else document.querySelector(".named")?.scrollIntoView({ block: "center" });
  addEventListener("pagehide", () => {
    sessionStorage.place = JSON.stringify([subject, ...panes.map((pane) => pane.scrollTop)]);
  });
});
