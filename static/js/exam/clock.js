// The server's time. The browser's own clock, which its user can set, is never read.
export class Clock {
  constructor(serverNow) {
    this.set(serverNow);
  }

  set(serverNow) {
    this.offset = serverNow - performance.now();
  }

  now() {
    return performance.now() + this.offset;
  }
}

export function formatDuration(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
