// The keyboard, slow sections, and forms that agree with their page. Every page works without this.
"use strict";

// A key presses the control that has it as its data-key.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
  if (event.target.matches("input, select")) {
    if (event.target.closest(".finding") && ["Enter", "Escape"].includes(event.key)) event.target.blur();
    return;
  }
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

// A slow section is a page of its own, and takes the place of its link when it arrives.
document.querySelectorAll("a[data-fetch]").forEach(async (link) => {
  const place = link.closest("section");
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  place.replaceWith(page.getElementById(place.id) ?? place);
});

// An Undo comes back to the place that its change came back to.
for (const form of document.querySelectorAll(".toast form")) form.action = location.href;

// After Back, a browser can bring a page back with the choices that left it, above figures that are not theirs.
addEventListener("pageshow", (event) => {
  if (event.persisted) for (const form of document.querySelectorAll("form:not([method])")) form.reset();
});
