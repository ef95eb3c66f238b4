// Working a page by single keys. A control with data-key is pressed by that key; data-opens names a dialog to open.

const SWITCH = "ontoquiz/shortcuts-off";
const isTyping = (element) => element.matches("textarea, select, input:not([type=checkbox], [type=radio])");

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const scope = document.querySelector("dialog[open]") ?? document;
  if (event.isComposing || event.altKey) return;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) return press(event, scope.querySelector("[data-saves]"));
  // A dialog's fields belong to the page's form, whose first button means something else.
  if (key === "Enter" && scope !== document && target.matches("input")) return press(event, scope.querySelector(".primary"));
  // Enter on a tick box would press the form's first button, which approves or rates.
  if (key === "Enter" && target.matches("[type=checkbox]")) return event.preventDefault();
  if (key === "Escape" && scope === document && isTyping(target)) return target.closest("[tabindex]")?.focus();
  if (event.ctrlKey || event.metaKey || isTyping(target) || areSwitchedOff()) return;
  // A held key must not decide on questions that no one has seen.
  if (!event.repeat) press(event, controlFor(key.toLowerCase(), scope));
});

function controlFor(key, scope) {
  return [...scope.querySelectorAll("[data-key]")].find((control) => control.dataset.key === key && control.checkVisibility());
}

function press(event, control) {
  if (!control) return;
  event.preventDefault();
  if (document.querySelector("[hx-boost].htmx-request")) return;
  control.focus();
  if (!isTyping(control)) control.click();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) {
    const dialog = document.getElementById(opener.dataset.opens);
    // Its last contents must not be chosen from while the new ones are on their way.
    dialog.querySelector("[data-loads]")?.replaceChildren("Looking…");
    dialog.showModal();
  }
  if (target.closest("[data-closes]")) target.closest("dialog").close();
});

// Speech input and some screen readers type letters, so single keys can be switched off.
function areSwitchedOff() {
  return document.cookie.includes(`${encodeURIComponent(SWITCH)}=1`);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-shortcuts]")) {
    document.cookie = `${encodeURIComponent(SWITCH)}=${+!target.checked}; path=/; max-age=31536000; samesite=lax`;
  }
});

htmx.onLoad(() => {
  for (const box of document.querySelectorAll("[data-shortcuts]")) box.checked = !areSwitchedOff();
  for (const control of document.querySelectorAll("[data-key]")) control.setAttribute("aria-keyshortcuts", control.dataset.key);
});
