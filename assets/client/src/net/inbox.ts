/** A quarter of a second of snapshots. No state depends on any one, and older ones would never be drawn. */
export const maxWaiting = 8;

/**
 * Hands datagrams on just after they come, and only the newest when many come at once. A browser
 * keeps all that arrive while the page is stalled, and each can cost a replay of the prediction.
 */
export class Inbox {
  private readonly waiting: Uint8Array[] = [];
  /** Unlike a timer, a message is not held back in a hidden tab. */
  private readonly channel = new MessageChannel();

  constructor(deliver: (data: Uint8Array) => void) {
    this.channel.port1.onmessage = () => {
      for (let data = this.waiting.shift(); data; data = this.waiting.shift()) deliver(data);
    };
  }

  add(data: Uint8Array): void {
    if (this.waiting.length === 0) this.channel.port2.postMessage(null);
    if (this.waiting.push(data) > maxWaiting) this.waiting.shift();
  }

  /** Drops what is waiting. */
  close(): void {
    this.waiting.length = 0;
    this.channel.port1.close();
  }
}
