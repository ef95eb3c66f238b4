// For attempts that have ended: sends the answers that are still on this device, and notices a reopening.
import { Outbox } from "./outbox.js";

const WATCH_FOR_MS = 30 * 60_000;
const notice = document.getElementById("leftovers");

const outboxes = JSON.parse(document.getElementById("ended").textContent).map((attempt) => {
  const outbox = new Outbox({ ...attempt, idleMs: attempt.watchMs ?? null }, receive, draw);
  const hadAnswers = outbox.unsaved > 0;

  function receive(state) {
    if (performance.now() > WATCH_FOR_MS) outbox.idleMs = null;
    const isReopened = !state.closed && state.now < state.deadline;
    if (hadAnswers || isReopened) location.replace(location.pathname);
  }

  if (attempt.watchMs) document.addEventListener("visibilitychange", () => document.hidden || outbox.sendSoon());
  return outbox;
});

function draw() {
  const unsaved = outboxes.reduce((sum, outbox) => sum + outbox.unsaved, 0);
  const what = unsaved === 1 ? "1 answer is" : `${unsaved} answers are`;
  const advice = outboxes.find((outbox) => outbox.refusal)?.refusal ?? "Keep this page open until they have been sent.";
  notice.hidden = !unsaved;
  notice.textContent = `${what} still on this device, and not saved yet. ${advice}`;
}

draw();
