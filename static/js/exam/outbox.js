// Changes on their way to the server. Each is kept, also in localStorage, until the server has acknowledged it.

const IDLE_MS = 30_000; // With nothing to save, this is how soon extra time is noticed.
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 16_000;
const GRACE_RETRY_MS = 4000; // Several retries must fit into the server's grace period.
const TIMEOUT_MS = 10_000;

export class Outbox {
  pending = new Map();
  failures = 0;
  refusal = "";
  isShutOut = false;
  wantsToSubmit = false;
  isTimeUp = false;

  // `onReply(state)` and `onFailure()` are called after each exchange.
  constructor({ saveUrl, token, storageKey, idleMs = IDLE_MS }, onReply, onFailure) {
    Object.assign(this, { saveUrl, token, storageKey, idleMs, onReply, onFailure });
    withStorage((storage) => {
      for (const key of Object.keys(storage).filter((key) => key.startsWith(storageKey))) {
        this.pending.set(key.slice(storageKey.length), JSON.parse(storage.getItem(key)));
      }
    });
    this.sendOrRest(this.pending.size);
  }

  get unsaved() {
    return [...this.pending.keys()].filter((name) => name.endsWith("/choice")).length;
  }

  // Keep a change until the next exchange. It replaces an earlier one of the same name.
  keep(name, change) {
    this.pending.set(name, change);
    withStorage((storage) => storage.setItem(this.storageKey + name, JSON.stringify(change)));
  }

  // While the server is struggling, new answers wait for the next retry, or for the one under way to succeed.
  sendSoon() {
    if (this.isSending || !this.failures) this.sendNow();
  }

  sendNow() {
    if (this.isSending) this.isWanted = true;
    else this.exchange();
  }

  // Without `idleMs`, it calls only when it has something to send.
  sendOrRest(isWanted) {
    if (isWanted || this.idleMs) this.sendIn(isWanted ? 0 : this.idleMs);
  }

  sendIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sendNow(), milliseconds);
  }

  async exchange() {
    const sent = { changes: new Map(this.pending), submit: this.wantsToSubmit };
    clearTimeout(this.timer);
    this.isSending = true;
    this.isWanted = false;
    const state = await this.post({ changes: [...sent.changes.values()], submit: sent.submit }).catch(() => null);
    this.isSending = false;
    if (state) {
      this.failures = 0;
      this.forget(sent.changes);
      if (sent.submit) this.wantsToSubmit = false;
      this.sendOrRest(this.isWanted);
      this.onReply(state);
    } else {
      const longest = this.isTimeUp ? GRACE_RETRY_MS : LONGEST_RETRY_MS;
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, longest);
      this.sendIn(delay * (0.5 + Math.random() / 2)); // Spread out, so that a class does not return as one.
      this.onFailure();
    }
  }

  async post(body) {
    const response = await fetch(this.saveUrl, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ token: this.token, ...body }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const reply = await response.json();
    this.refusal = reply.error ?? "";
    this.isShutOut = response.status === 403 && Boolean(reply.error);
    return response.ok && reply.answers ? reply : null;
  }

  forget(changes) {
    for (const [name, change] of changes) {
      if (this.pending.get(name) === change) this.pending.delete(name);
      withStorage((storage) => {
        // Another tab may have put something newer there.
        if (storage.getItem(this.storageKey + name) === JSON.stringify(change)) storage.removeItem(this.storageKey + name);
      });
    }
  }
}

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is switched off or full. Changes are still sent; they only cannot outlive the page.
  }
}
