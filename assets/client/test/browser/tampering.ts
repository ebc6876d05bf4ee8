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
