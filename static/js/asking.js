// “What to ask”: putting a column into a sentence, closing an editor, and keeping the focus where the author is.

const editorOf = (element) => element.closest("[data-editor]");
const sentenceBox = (editor) => editor.querySelector("[name=stem]");

function focusOnSentence(editor) {
  const box = sentenceBox(editor);
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

function close(editor) {
  editor.replaceChildren();
  document.getElementById(editor.dataset.openedBy)?.focus();
}

function insert(name, box) {
  const before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  const [left, right] = [/[\p{L}\p{N}}?.,:]$/u.test(before), /^[\p{L}\p{N}{]/u.test(after)].map((touches) => (touches ? " " : ""));
  box.focus();
  box.setRangeText(`${left}{${name}}${right}`, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function countTicks() {
  const boxes = [...document.querySelectorAll(".templates [name=on]")];
  const count = document.querySelector("[data-ticked]");
  if (count) count.textContent = boxes.length ? `${boxes.filter((box) => box.checked).length} of ${boxes.length} ticked` : "";
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-inserts]")) insert(target.dataset.inserts, target.form.lastBox ?? sentenceBox(target.form));
  if (target.matches("[data-cancels]")) close(editorOf(target));
});

// The explanation may name the answer. The question may not.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".sentence-editor textarea")) return;
  target.form.lastBox = target;
  target.form.querySelector("[data-is-the-answer]").hidden = target.name === "stem";
});

document.addEventListener("keydown", (event) => {
  const editor = editorOf(event.target);
  if (!editor || event.isComposing) return;
  if (event.key === "Enter" && event.target.matches("textarea")) {
    event.preventDefault();
    editor.querySelector("[name=save]").click();
  }
  const mayClose = event.key === "Escape" && editor.dataset.openedBy;
  if (mayClose && (!editor.querySelector("[data-unsaved]") || window.confirm("Close this, and lose what you typed?"))) close(editor);
});

document.addEventListener("change", countTicks);

document.addEventListener("htmx:confirm", (event) => {
  const question = event.detail.triggeringEvent?.submitter?.dataset.confirm;
  if (!question) return;
  event.detail.triggeringEvent.stopPropagation();
  if (!window.confirm(question)) event.preventDefault();
});

// New picks bring a new sentence, and one that the author typed is shown beside it. A new limit leaves theirs in place.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const box = detail.target.id === "new" && detail.target.querySelector("[data-unsaved] [name=stem]");
  if (!box) return;
  detail.parameters.typed = box.value;
  if (detail.triggeringEvent.target.matches("[name=where], [name=value], form")) detail.parameters.keeps = "on";
});

document.addEventListener("template-saved", ({ detail }) => {
  const form = document.getElementById(`${detail.key}-form`);
  if (form) close(editorOf(form));
});

document.addEventListener("drafts-changed", () => {
  for (const examples of document.querySelectorAll(".gives > .yield:has(.count)")) htmx.trigger(examples, "refresh");
});

// A list that was asked for before the last tick was saved would show that tick undone, so it is asked for again.
const RELOADS = { templates: "templates-changed", columns: "columns-changed" };
const isSaving = () => document.querySelector("#asking form[hx-trigger=change].htmx-request");
let tickedAt = 0;

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[hx-trigger=change]")) tickedAt = performance.now();
});

document.addEventListener("htmx:beforeSend", ({ detail }) => (detail.xhr.sentAt = isSaving() ? -1 : performance.now()));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const reload = RELOADS[detail.target.id];
  if (!reload || detail.xhr.sentAt > tickedAt) return;
  detail.shouldSwap = false;
  setTimeout(() => htmx.trigger(document.body, reload), 200);
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt, requestConfig, successful } }) => {
  if (successful && elt.elements?.topic) elt.elements.seen.value = requestConfig.parameters.topic;
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".generate") || !isSaving()) return;
  event.preventDefault();
  event.stopPropagation();
  setTimeout(() => event.target.requestSubmit(), 200);
}, true);

// While the list is read again, its examples stay in place, so that nothing jumps.
let shownExamples = new Map();

document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
  if (target.id === "templates") shownExamples = new Map([...target.querySelectorAll(".gives > .yield")].map((box) => [box.id, [...box.childNodes]]));
});

document.addEventListener("htmx:afterSwap", ({ target, detail: { requestConfig } }) => {
  if (target.id === "templates") {
    for (const [id, nodes] of shownExamples) document.getElementById(id)?.replaceChildren(...nodes);
    if (!shownExamples.size) document.getElementById(location.hash.slice(1))?.scrollIntoView();
    countTicks();
    htmx.trigger(document.body, "templates-shown");
  } else if (target.id === "new") {
    if (requestConfig.elt.id === "add") target.querySelector("select, [type=checkbox], textarea, button").focus();
  } else if (target.matches("[data-editor], .sentence-editor")) focusOnSentence(target);
});

if (!document.getElementById("templates")) focusOnSentence(document);
