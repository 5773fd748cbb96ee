// Each shortcut clicks or focuses the element that names its key.
const fields = "input, textarea, select";
let isLeaving = false;

// With an input method on, `key` is "Process" or a full-width sign, and only `code` tells which.
function keyOf(event) {
  const isPlain = /^[ -~]+$/.test(event.key) && event.key !== "Process";
  return isPlain ? event.key : event.code.replace(/^(Key|Digit|Numpad)/, "");
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = keyOf(event);
  const field = event.target.closest(fields);
  // Safari reports the key that ends a composition only by this code.
  if (field && (event.isComposing || event.keyCode === 229)) return;
  if (field && key === "Escape") return field.blur();
  if (field && !(field.matches("select") && ["Enter", "w"].includes(key))) return;
  if (key === "Enter" && event.target.closest("a, button, summary")) return;
  const named = [...document.querySelectorAll(`[data-key="${CSS.escape(key)}" i]`)];
  const shown = named.filter((element) => element.offsetParent);
  const target = shown[(shown.indexOf(field) + 1) % shown.length];
  if (!target) return;
  event.preventDefault();
  // A key that is held down, or struck before the crop has come, would label what nobody has read.
  if (event.repeat || isLeaving || document.readyState !== "complete") return;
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

  // The arrows and the space bar scroll whatever has the focus.
  const reading = document.querySelector(".reading");
  (reading ?? document.querySelector(".material"))?.focus({ preventScroll: true });

  // The criteria of one answer share its evidence, so the reader's place in it is kept.
  const subject = document.querySelector("[data-subject]")?.dataset.subject;
  if (!subject) return;
  const panes = [...document.querySelectorAll(".material, .reading")];
  const [last, ...places] = JSON.parse(sessionStorage.place ?? "[]");
  if (last === subject) panes.forEach((pane, number) => (pane.scrollTop = places[number]));
  else document.querySelector(".named")?.scrollIntoView({ block: "center" });
  const sayIfMore = () => {
    const unseen = reading.scrollHeight - reading.scrollTop - reading.clientHeight;
    document.querySelector("#more").hidden = unseen < 30;
  };
  sayIfMore();
  reading.addEventListener("scroll", sayIfMore);
  addEventListener("resize", sayIfMore);
  addEventListener("pagehide", () => {
    sessionStorage.place = JSON.stringify([subject, ...panes.map((pane) => pane.scrollTop)]);
  });
});
