// A practice question: its keys, and the time for which it has been in view. It can be answered without either.

const form = document.querySelector("#answer");

function keepTime() {
  const key = `ontoquiz${location.pathname}`;
  let spent = Number(sessionStorage.getItem(key));
  let since = document.hidden ? null : performance.now();
  const tick = () => {
    if (since !== null) spent += performance.now() - since;
    since = document.hidden ? null : performance.now();
    sessionStorage.setItem(key, spent);
    form.elements.seconds.value = (spent / 1000).toFixed(2);
  };
  document.addEventListener("visibilitychange", tick);
  form.addEventListener("submit", tick);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !/^\d$/.test(event.key)) return;
  const radio = form.querySelector(`[name=position][value="${event.key === "0" ? "skip" : event.key - 1}"]`);
  if (!radio) return;
  radio.checked = true;
  radio.focus();
}

if (form) {
  // The digits work only while the options have the focus, so they never get in a screen reader's way elsewhere.
  form.addEventListener("keydown", onKey);
  form.querySelector("[name=position]").focus({ preventScroll: true });
  keepTime();
}
// Holding Enter down must not skip the explanation.
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
