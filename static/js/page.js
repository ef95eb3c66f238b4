// Small behaviours that any page can ask for with a data attribute.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) {
    button.previousElementSibling.select();
    // navigator.clipboard needs HTTPS, which an exam in a lab does not have.
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
  if (target.closest("[data-print]")) window.print();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of target.form.querySelectorAll(`[name="${target.dataset.tickAll}"]`)) box.checked = target.checked;
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm;
  const isDoubleClick = form.method === "post" && event.timeStamp - form.submittedAt < 800 && !event.defaultPrevented;
  if (isDoubleClick || (question && !window.confirm(question))) event.preventDefault();
  else form.submittedAt = event.timeStamp;
});

const zones = document.querySelector("[data-local-time-zone] [name=time_zone]");
const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === localZone)) zones.value = localZone;

// A page that refreshes itself can be held still, to read it in peace.
document.addEventListener("htmx:beforeRequest", (event) => {
  const isPolling = event.detail.elt.getAttribute("hx-trigger")?.startsWith("every");
  if (isPolling && document.querySelector("[data-keeps-updating]:not(:checked)")) event.preventDefault();
});
