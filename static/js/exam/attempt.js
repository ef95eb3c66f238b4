// An attempt as this tab knows it: the server's last word, overlaid with what is still in the outbox.
import { Clock } from "./clock.js";
import { Outbox } from "./outbox.js";
import { Rehearsal } from "./rehearsal.js";

export class Attempt {
  constructor(exam, onChange) {
    this.state = exam.state;
    this.clock = new Clock(exam.state.now);
    this.onChange = onChange;
    this.outbox = new (exam.isPreview ? Rehearsal : Outbox)(exam, (state) => this.receive(state), onChange);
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
    return this.state.closed ? 0 : this.state.deadline - this.clock.now();
  }

  get unsaved() {
    return this.outbox.unsaved;
  }

  // Only the server can say so: this tab may not have heard of extra time. Late answers are sent first all the same.
  get isOver() {
    return (this.state.closed || this.state.now >= this.state.deadline) && !this.unsaved;
  }

  post(name, change) {
    this.outbox.keep(name, change);
    this.outbox.sendSoon();
    this.onChange();
  }

  receive(state) {
    this.state = state;
    this.clock.set(state.now);
    this.onChange();
  }
}
