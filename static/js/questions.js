// The question editor's pictures and address, and the running total of a blueprint.

// Back then leads to this very form, and the server can tell that it has been saved.
const newQuestion = document.querySelector("form[data-own-address]");
if (newQuestion) history.replaceState(history.state, "", newQuestion.action + location.search.replace(/^\?(form=\w*&?)?/, "&").replace(/&$/, ""));

const DESCRIPTION = "Describe the picture";
let lastText = null;

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("#editor textarea")) lastText = target;
});

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-upload]") || !target.files.length) return;
  await insertPicture(target.files[0], lastText?.isConnected ? lastText : target.form.elements.stem);
  target.value = "";
});

document.addEventListener("paste", (event) => {
  const [file] = event.clipboardData.files;
  // A word processor copies a picture of the text along with the text.
  if (!file || event.clipboardData.getData("text") || !event.target.matches?.("#editor textarea")) return;
  event.preventDefault();
  insertPicture(file, event.target);
});

async function insertPicture(file, box) {
  const { form } = box;
  const status = form.querySelector("#upload-status");
  const body = new FormData();
  body.append("picture", file);
  body.append("before", box.value.slice(0, box.selectionEnd));
  body.append("after", box.value.slice(box.selectionEnd));
  body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  status.textContent = "Uploading…";
  box.readOnly = true;
  const reply = await fetch(form.querySelector("[data-upload]").dataset.upload, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: "The picture could not be uploaded. Try again." }));
  box.readOnly = false;
  status.textContent = reply.error ?? "The picture is in. Type a description, for those who cannot see it.";
  if (reply.error) return;
  if (form.elements.is_markdown) form.elements.is_markdown.checked = true;
  const start = reply.before.length + "![".length;
  box.value = reply.before + reply.markdown.replace("![", `![${DESCRIPTION}`) + reply.after;
  box.focus();
  box.setSelectionRange(start, start + DESCRIPTION.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function showTotals() {
  for (const total of document.querySelectorAll("[data-total-of]")) {
    const boxes = [...total.closest("form").querySelectorAll(total.dataset.totalOf)];
    total.firstElementChild.textContent = boxes.reduce((sum, box) => sum + (box.valueAsNumber || 0), 0);
    total.hidden = false;
  }
}

document.addEventListener("input", ({ target }) => target.type === "number" && showTotals());
showTotals();
