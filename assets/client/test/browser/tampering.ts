// What tests change in a page before it loads. These are text, as the test runner's
// compiler would add helpers to a function that the page does not have.

declare global {
  /** Every value that the page's status has had. */
  var statuses: string[];
  var datagramsSent: number;
  /** While set, the page gets no animation frame and no interval. */
  var throttled: boolean;
}

export const recordStatuses = `
  globalThis.statuses = [];
  new MutationObserver(() => statuses.push(document.body.dataset.status))
    .observe(document, { subtree: true, attributeFilter: ["data-status"] });`;

/** Gives WebTransport's datagrams Safari's shape, and counts those that are sent. */
export const safariDatagrams = `{
  const shape = WebTransportDatagramDuplexStream.prototype;
  const open = shape.createWritable ?? Object.getOwnPropertyDescriptor(shape, "writable").get;
  delete shape.writable;
  globalThis.datagramsSent = 0;
  shape.createWritable = function () {
    const writer = open.call(this).getWriter();
    return new WritableStream({ write: (data) => (datagramsSent++, writer.write(data)) });
  };
}`;

export const allowThrottling = `{
  const { requestAnimationFrame: frame, setInterval: every } = globalThis;
  globalThis.throttled = false;
  globalThis.requestAnimationFrame = (draw) => frame((now) => (throttled ? requestAnimationFrame(draw) : draw(now)));
  globalThis.setInterval = (act, milliseconds) => every(() => throttled || act(), milliseconds);
}`;

/** Makes the page one of the build "0ld". Its scripts run just after it has been parsed. */
export const staleUntilReloaded = `
  document.addEventListener("readystatechange", () => {
    if (performance.getEntriesByType("navigation")[0].type === "reload") return;
    document.querySelector('meta[name="wayfare-build"]').content = "0ld";
  });`;

/** Drops from a WebSocket's control stream each message that says that the room has been edited, and counts them. */
export const loseRevisions = `{
  const [revised, kept] = [21, new WeakMap()];
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  let unread = [];
  globalThis.revisionsLost = 0;
  const filter = ([channel, ...bytes]) => {
    if (channel !== 0) return [channel, ...bytes];
    const passed = [channel];
    for (unread.push(...bytes); ; ) {
      const header = unread.findIndex((byte) => byte < 128) + 1;
      const length = unread.slice(0, header).reduceRight((sum, byte) => sum * 128 + (byte & 127), 0);
      if (header === 0 || unread.length < header + length) return passed;
      const frame = unread.splice(0, header + length);
      if (frame[header] === revised) revisionsLost++;
      else passed.push(...frame);
    }
  };
  Object.defineProperty(MessageEvent.prototype, "data", {
    get() {
      if (!(this.target instanceof WebSocket)) return get.call(this);
      if (!kept.has(this)) kept.set(this, Uint8Array.from(filter(new Uint8Array(get.call(this)))).buffer);
      return kept.get(this);
    },
  });
}`;
