// The test page: one question at a time, the overview, the countdown and the saved state.
import { Attempt } from "./attempt.js";
import { formatDuration } from "./clock.js";

const WARNINGS = [[60_000, "Less than a minute is left."], [300_000, "Less than five minutes are left."]];
const NOTICE_MS = 10_000;

const element = (id) => document.getElementById(id);
const exam = JSON.parse(element("exam").textContent);
const size = exam.questions.length;
const positions = [...exam.questions.keys()];
const attempt = new Attempt(exam, draw);
const unanswered = () => positions.filter((position) => attempt.answer(position).choice === null);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

let current = unanswered()[0] ?? size; // One past the last question is the page for submitting.
let lookingSince = null;
let isLeaving = false;
let knownDeadline = attempt.state.deadline;
let noticeTimer;

// Making their elements loads every picture now, so that a later question is whole even if the network drops.
const preloaded = document.createElement("div");
preloaded.innerHTML = exam.questions.flatMap(({ stem, options }) => [stem, ...options]).join("").match(/<img [^>]*>/g)?.join("") ?? "";

function go(position) {
  countTime();
  current = position;
  showQuestion();
  element(current < size ? "number" : "review-heading").focus();
}

function showQuestion() {
  if (current < size) {
    const question = exam.questions[current];
    element("number").textContent = `Question ${current + 1} of ${size}`;
    element("stem").innerHTML = question.stem;
    element("options").replaceChildren(...question.options.map(optionLabel));
    element("options").classList.toggle("lettered", question.is_lettered);
    element("reason").value = attempt.answer(current).reason;
  }
  draw();
}

function optionLabel(html, index) {
  const label = element("option").content.cloneNode(true);
  label.querySelector("input").value = index;
  label.querySelector("div").innerHTML = html;
  return label;
}

// Time counts for a question only while it is on the screen.
function countTime() {
  const now = performance.now();
  if (lookingSince !== null && current < size) attempt.addTime(current, (now - lookingSince) / 1000);
  lookingSince = document.hidden || attempt.timeLeft <= 0 ? null : now;
}

function choose() {
  const { value } = element("question").querySelector("[name=choice]:checked");
  countTime();
  attempt.choose(current, /^\d/.test(value) ? Number(value) : value, element("reason").value);
}

function draw() {
  if (attempt.isOver) return leave();
  const isTimeUp = attempt.timeLeft <= 0;
  const { isShutOut, refusal } = attempt.outbox;
  const isStopped = isTimeUp || isShutOut;
  element("question").hidden = isStopped || current === size;
  element("review").hidden = isStopped || current < size;
  element("overview").hidden = isStopped;
  element("time-up").hidden = !isTimeUp || isShutOut;
  element("shut-out").hidden = !isShutOut;
  say("refusal", refusal);
  drawMoreTime();
  if (current < size) drawAnswer();
  else drawReview();
  drawOverview();
  drawSavedState();
}

function drawMoreTime() {
  const gained = attempt.state.deadline - knownDeadline;
  knownDeadline = attempt.state.deadline;
  if (gained <= 0) return;
  say("more-time", `You have been given more time: ${formatDuration(attempt.timeLeft)} is left.`);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => say("more-time", ""), NOTICE_MS);
}

function drawAnswer() {
  const { choice, flagged } = attempt.answer(current);
  for (const radio of element("question").querySelectorAll("[name=choice]")) radio.checked = radio.value === String(choice);
  element("reason-field").hidden = choice !== "invalid";
  element("flag").checked = flagged;
  element("previous").disabled = current === 0;
}

function drawReview() {
  const numbers = (list) => list.map((position) => position + 1).join(", ");
  const [open, flagged] = [unanswered(), positions.filter((position) => attempt.answer(position).flagged)];
  element("still-open").textContent = open.length
    ? `Answer every question before you submit. Still to answer: ${numbers(open)}.`
    : "You have answered every question. After you submit, you cannot change your answers.";
  element("still-flagged").textContent = flagged.length ? `Flagged for review: question${flagged.length > 1 ? "s" : ""} ${numbers(flagged)}.` : "";
  element("submit").disabled = open.length > 0 || attempt.outbox.wantsToSubmit;
}

function drawOverview() {
  [...element("numbers").children].forEach((button, position) => {
    const { choice, flagged } = attempt.answer(position);
    button.classList.toggle("answered", choice !== null);
    button.classList.toggle("flagged", flagged);
    button.setAttribute("aria-current", position === current ? "step" : "false");
    button.setAttribute("aria-label", `Question ${position + 1}, ${choice === null ? "not " : ""}answered${flagged ? ", flagged" : ""}`);
  });
  element("tally").textContent = `${size - unanswered().length} of ${size} answered`;
}

function drawSavedState() {
  const { unsaved, outbox } = attempt;
  const isWaiting = unsaved || outbox.wantsToSubmit;
  let [tone, text] = isWaiting ? ["", "Saving…"] : ["good", "All answers saved"];
  if (isWaiting && outbox.failures) [tone, text] = ["bad", unsaved ? `${plural(unsaved, "answer")} not saved yet` : "Not submitted yet"];
  element("saved").className = `badge ${tone}`;
  say("saved", text);
  const advice = "The server cannot be reached. Carry on: your answers are kept on this device, and sent as soon as it is back.";
  say("trouble", outbox.failures && !outbox.isShutOut ? outbox.refusal || advice : "");
}

// Screen readers announce every write to a live region, even of the same words.
function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function leave() {
  clearInterval(ticking);
  isLeaving = true;
  location.replace(exam.doneUrl);
}

function tick() {
  const left = attempt.timeLeft;
  element("clock").textContent = formatDuration(left);
  element("clock").classList.toggle("urgent", left < 300_000);
  say("announcer", WARNINGS.find(([threshold]) => left < threshold)?.[1] ?? "");
  if (attempt.outbox.isTimeUp !== left <= 0) {
    attempt.outbox.isTimeUp = left <= 0;
    countTime();
    // A class runs out of time together, so only those with an answer to save call at once.
    if (attempt.unsaved) attempt.outbox.sendNow();
    else attempt.outbox.sendIn(Math.random() * exam.spreadMs);
    draw();
  }
}

for (const position of positions) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: position + 1 });
  button.addEventListener("click", () => go(position));
  element("numbers").append(button);
}
element("question").addEventListener("change", ({ target }) => target.name === "choice" && choose());
element("reason").addEventListener("input", choose);
element("flag").addEventListener("change", ({ target }) => attempt.flag(current, target.checked));
element("question").addEventListener("submit", (event) => {
  event.preventDefault();
  go(current + 1);
});
element("previous").addEventListener("click", () => go(current - 1));
element("back").addEventListener("click", () => go(unanswered()[0] ?? size - 1));
element("finish").addEventListener("click", () => go(size));
element("submit").addEventListener("click", () => attempt.submit());

addEventListener("online", () => attempt.outbox.sendNow());
addEventListener("beforeunload", (event) => attempt.unsaved && !isLeaving && event.preventDefault());
// A sleeping device's timer stands still, and another tab may have answered meanwhile.
document.addEventListener("visibilitychange", () => {
  if (isLeaving) return;
  countTime();
  attempt.outbox.sendSoon();
});

const ticking = setInterval(tick, 250);
countTime();
showQuestion();
tick();
