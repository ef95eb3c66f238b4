// Stands in for the server while an author previews a test, so that nothing is sent or recorded.
import { Outbox } from "./outbox.js";

export class Rehearsal extends Outbox {
  constructor(exam, ...listeners) {
    super(exam, ...listeners);
    this.state = structuredClone(exam.state);
    this.clockOffset = exam.state.now - Date.now();
  }

  keep(name, change) {
    this.pending.set(name, change);
  }

  async post({ changes, submit }) {
    const { answers } = this.state;
    for (const { position, ...change } of changes) answers[position] = { ...answers[position], ...change };
    return { ...structuredClone(this.state), now: Date.now() + this.clockOffset, closed: submit };
  }
}
