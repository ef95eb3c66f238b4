// An attempt as this tab knows it: the server's last word, overlaid with what is still in the outbox.
import { Clock } from "./clock.js";
import { Outbox } from "./outbox.js";
import { Rehearsal } from "./rehearsal.js";

export class Attempt {
  lostAnswers = 0;

  constructor(exam, onChange) {
    this.state = exam.state;
    this.clock = new Clock(exam.state.now);
    this.onChange = onChange;
    this.outbox = new (exam.isPreview ? Rehearsal : Outbox)(exam, (state, sent) => this.receive(state, sent), onChange);
  }

  answer(position) {
    const saved = { choice: null, sequence: 0, reason: "", flagged: false, seconds: 0, ...this.state.answers[position] };
    const [choice, flag, time] = ["choice", "flag", "time"].map((name) => this.outbox.pending.get(`${position}/${name}`));
    return {
      ...saved,
      ...(choice?.sequence > saved.sequence && choice),
      ...flag,
      seconds: Math.max(saved.seconds, time?.seconds ?? 0),
    };
  }

  // Numbered by the server's clock, so that the latest choice wins whichever tab or device made it.
  choose(position, choice, reason = "") {
    const sequence = Math.max(Math.round(this.clock.now()), this.answer(position).sequence + 1);
    this.post(`${position}/choice`, { position, choice, reason, sequence });
  }

  flag(position, flagged) {
    this.post(`${position}/flag`, { position, flagged });
  }

  addTime(position, seconds) {
    this.outbox.keep(`${position}/time`, { position, seconds: this.answer(position).seconds + seconds });
  }

  submit() {
    this.outbox.wantsToSubmit = true;
    this.outbox.sendNow();
    this.onChange();
  }

  get timeLeft() {
    return this.state.deadline - this.clock.now();
  }

  get unsaved() {
    return [...this.outbox.pending.keys()].filter((name) => name.endsWith("/choice")).length;
  }

  // Only the server can say so: this tab may not have heard of extra time.
  get isOver() {
    return this.state.closed || (this.state.now >= this.state.deadline && !this.unsaved);
  }

  post(name, change) {
    this.outbox.keep(name, change);
    this.outbox.sendSoon();
    this.onChange();
  }

  receive(state, sent) {
    this.state = state;
    this.clock.set(state.now);
    if (state.closed) {
      const changes = new Map([...sent.changes, ...this.outbox.pending]);
      const isLost = ({ position, sequence }) => sequence > (state.answers[position]?.sequence ?? 0);
      this.lostAnswers = Math.max(this.lostAnswers, [...changes.values()].filter(isLost).length);
    }
    this.onChange();
  }
}
