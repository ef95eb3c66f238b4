// Typed text is never lost unasked. A form with data-keeps-text names a page that only someone signed in can open.

const LEAVE = "What you typed is not saved. Leave, and lose it?";
const unsavedForm = () => document.querySelector("form[data-keeps-text][data-unsaved]");
const isSignInPage = (address) => new URL(address).pathname === document.querySelector("meta[name=sign-in]").content;
let isLeaving = false;

function warn(text, signInAddress) {
  document.querySelector("dialog[open]")?.close();
  document.getElementById("failure")?.remove();
  const notice = Object.assign(document.createElement("p"), { id: "failure", className: "notice error", role: "alert", textContent: text });
  if (signInAddress) {
    notice.append(" ", Object.assign(document.createElement("a"), { href: signInAddress, target: "_blank", textContent: "Sign in, in a new tab" }), ", then come back and try again.");
  }
  document.getElementById("content").prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}

// Signing in again, in any tab, changes the token.
function renewToken() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
}

for (const name of ["focusin", "input", "submit"]) document.addEventListener(name, renewToken, true);

document.addEventListener("input", ({ target }) => {
  if (target.name && target.form?.matches("[data-keeps-text]")) target.form.dataset.unsaved = "";
  isLeaving = false;
});

// These two come before htmx's own listeners.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  if (!link || !unsavedForm() || event.ctrlKey || event.metaKey) return;
  isLeaving = window.confirm(LEAVE);
  if (isLeaving) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form !== unsavedForm() || form.isCleared) return;
  event.preventDefault();
  event.stopPropagation();
  const reply = await fetch(form.dataset.keepsText, { method: "HEAD" }).catch(() => null);
  if (reply && isSignInPage(reply.url)) return warn("Your session has ended, so this is not saved yet. What you typed is still here.", reply.url);
  if (!reply?.ok) return warn("Ontoquiz cannot be reached just now, so this is not saved yet. What you typed is still here: try again.");
  isLeaving = form.isCleared = true;
  form.requestSubmit(submitter);
  form.isCleared = false;
}, true);

window.addEventListener("beforeunload", (event) => unsavedForm() && !isLeaving && event.preventDefault());

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isSignInPage(detail.xhr.responseURL)) return;
  detail.shouldSwap = false;
  warn("Your session has ended.", detail.xhr.responseURL);
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    isLeaving = false;
    warn("That did not go through, so it may not be saved. Try again.");
  });
}
