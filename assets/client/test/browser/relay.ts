import { createSocket, type Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import type { TestContext } from "node:test";
import type { Page } from "playwright-core";

const host = "127.0.0.1";

/** A port that leads to a local server's. It delays or drops UDP, and passes TCP at once. */
export class Relay {
  dropsUdp = false;
  refusesWebSockets = false;
  private port = 0;
  private readonly udp = createSocket("udp4");
  private readonly tcp = createServer((client) => this.pipe(client));
  /** The socket that speaks for each of the browser's ports. */
  private readonly upstream = new Map<number, UdpSocket>();
  private readonly streams: Socket[] = [];

  private constructor(
    private readonly target: number,
    private readonly oneWayMs: number,
  ) {
    this.udp.on("message", (packet, from) => this.later(() => this.upstreamOf(from.port).send(packet, target, host)));
  }

  static async start(t: TestContext, serverAddress: string, oneWayMs: number): Promise<Relay> {
    const relay = new Relay(Number(new URL(serverAddress).port), oneWayMs);
    t.after(() => relay.close());
    // The server admits only pages from the port number that the game is dialed on.
    await once(relay.tcp.listen(0, host), "listening");
    relay.port = (relay.tcp.address() as AddressInfo).port;
    await once(relay.udp.bind(relay.port, host), "listening");
    return relay;
  }

  /** Where the page is. */
  get address(): string {
    return `http://${host}:${this.port}`;
  }

  /** Has a page dial the relay, where the server would name its own port. */
  async divert(page: Page): Promise<void> {
    await page.route("**/connect", async (route) => {
      const offer = (await (await route.fetch()).json()) as object;
      await route.fulfill({ json: { ...offer, url: `https://${host}:${this.port}/play` } });
    });
  }

  private later(pass: () => void): void {
    setTimeout(() => {
      if (!this.dropsUdp) pass();
    }, this.oneWayMs);
  }

  private upstreamOf(port: number): UdpSocket {
    let socket = this.upstream.get(port);
    if (!socket) {
      socket = createSocket("udp4", (packet) => this.later(() => this.udp.send(packet, port, host))).bind(0, host);
      this.upstream.set(port, socket);
    }
    return socket;
  }

  private pipe(client: Socket): void {
    const server = connect(this.target, host);
    this.streams.push(client, server);
    client.setNoDelay().on("error", () => server.destroy());
    server.setNoDelay().on("error", () => client.destroy());
    client.once("data", (request) => {
      if (this.refusesWebSockets && request.includes("GET /play")) return void client.destroy();
      server.write(request);
      client.pipe(server).pipe(client);
    });
  }

  private close(): void {
    this.dropsUdp = true;
    for (const stream of this.streams) stream.destroy();
    for (const socket of [this.tcp, this.udp, ...this.upstream.values()]) socket.close();
  }
}
