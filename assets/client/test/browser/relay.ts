import { createSocket, type Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import type { TestContext } from "node:test";

const host = "127.0.0.1";

/** Stands before a local server. It delays or drops UDP, and passes TCP at once. */
export class Relay {
  dropsUdp = false;
  refusesWebSockets = false;
  private target = 0;
  private readonly udp = createSocket("udp4");
  private readonly tcp = createServer((client) => this.pipe(client));
  /** The socket that speaks for each of the browser's ports. */
  private readonly upstream = new Map<number, UdpSocket>();
  private readonly streams: Socket[] = [];

  private constructor(private readonly oneWayMs: number) {
    this.udp.on("message", (packet, { port }) =>
      this.later(() => this.upstreamOf(port).send(packet, this.target, host)),
    );
  }

  static async start(t: TestContext, oneWayMs: number): Promise<Relay> {
    const relay = new Relay(oneWayMs);
    t.after(() => relay.close());
    await Promise.all([once(relay.tcp.listen(0, host), "listening"), once(relay.udp.bind(0, host), "listening")]);
    return relay;
  }

  /** Where the page is. */
  get address(): string {
    return `http://${host}:${(this.tcp.address() as AddressInfo).port}`;
  }

  /** What tells a server that it is behind this relay. */
  get serverFlags(): string[] {
    return ["--public-origin", this.address, "--public-udp", `:${this.udp.address().port}`];
  }

  leadTo(serverAddress: string): void {
    this.target = Number(new URL(serverAddress).port);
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
