import { element, field, setText, textElement } from "../hud/dom";
import { shortName, type Api, type NodeView, type Overview, type PlayerList, type Room, type SlowTick } from "./api";
import { figure, makePlots } from "./plots";
import { Table, type Row } from "./table";
import { Trends } from "./trends";

/** A slow tick's systems beyond these are left to its trace. */
const shownSystems = 5;

/** Does something for the operator, and says how it went. */
export type Attempt = (what: string, work: () => Promise<string>) => void;

function timeOf(stamp: string): string {
  return new Date(stamp).toTimeString().slice(0, 8);
}

function stateOf({ detail, error, pressed }: NodeView): string {
  if (!detail) return `no answer: ${error ?? ""}`;
  return detail.unready || (pressed ? "under pressure" : "ready");
}

/** All that a signed-in operator sees. */
export class Dashboard {
  private readonly trends = new Trends();
  private readonly plot = makePlots(element("plots"));
  private readonly nodes = new Table("nodes", ["Node", "Version", "State", "Rooms", "Connections", "MiB", ""], "");
  private readonly rooms = new Table("rooms", ["Room", "Node", "Epoch", "Players", "Tick, ms", "State", ""], "None.");
  private readonly ticks = new Table("ticks", ["Tick", "At", "ms", "Split, ms", "GC, ms", ""], "None yet.");
  private readonly players = new Table("players", ["Name", "Player", "Room", ""], "Nobody.");
  private readonly refusals = new Table("refusals", ["Last", "Room", "Times", "Reason", ""], "None.");
  /** The room whose slowest ticks are shown. */
  private studied = "";

  constructor(
    private readonly api: Api,
    private readonly attempt: Attempt,
  ) {
    element("record").onclick = () =>
      this.command("Recording", `rooms/${this.studied}/record`, `${this.studied} is being recorded for 10 minutes.`);
    element("invite").onsubmit = (event) => {
      event.preventDefault();
      attempt("Inviting", () => this.invite(field("account").value.trim(), field("place").value.trim()));
    };
  }

  async show(overview: Overview): Promise<void> {
    const seconds = Date.now() / 1000;
    this.trends.add(overview, seconds);
    this.plot(this.trends, seconds);
    setText(element("region"), overview.region);
    this.nodes.show(overview.nodes.map((node) => this.nodeRow(node, overview.nodes.length)));
    const rooms = overview.nodes.flatMap((node) => node.detail?.rooms.map((room) => this.roomRow(room, node)) ?? []);
    const wanted = field("find-room").value.trim();
    rooms.sort((a, b) => a.key.localeCompare(b.key, "en", { numeric: true }));
    this.rooms.show(rooms.filter((room) => room.key.includes(wanted)));
    this.showRefusals(overview);
    if (!rooms.some((room) => room.key === this.studied)) this.studied = "";
    await this.showTicks();
  }

  async showPlayers(): Promise<void> {
    const wanted = encodeURIComponent(field("find-player").value.trim());
    const { players, total } = await this.api.get<PlayerList>(`players?find=${wanted}`);
    const rows = players.map(({ player, name, room }): Row => {
      const kick = () => {
        const reason = prompt(`Kick ${name}? They may come back, and are shown this reason:`);
        if (reason !== null) this.command("Kicking", "kick", `${name} is kicked.`, { player, reason });
      };
      return { key: `${player} ${room}`, cells: [name, player, room], actions: { Kick: kick } };
    });
    this.players.show(rows, total);
  }

  private command(what: string, path: string, outcome: string, body?: object): void {
    this.attempt(what, () => this.api.post(path, body).then(() => outcome));
  }

  private nodeRow(node: NodeView, nodes: number): Row {
    const { number, name, detail } = node;
    const drain = () => {
      const fate = nodes > 1 ? "Its rooms move to other nodes" : "It is the only node: its rooms are saved";
      if (confirm(`Drain ${name}? ${fate}, and its process exits.`)) {
        this.command("Draining", `nodes/${number}/drain`, `${name} is draining.`);
      }
    };
    const counts = [detail?.rooms.length, detail?.connections, detail && detail.memoryBytes / 2 ** 20].map(figure);
    return {
      key: `${number} of ${nodes}`,
      cells: [node.self ? `${name} (this one)` : name, node.version, stateOf(node), ...counts],
      actions: { Drain: drain },
      troubled: stateOf(node) !== "ready",
    };
  }

  private roomRow(room: Room, node: NodeView): Row {
    const name = shortName(room.id);
    const state = [room.pressed ? "under pressure" : "running", ...(room.recording ? ["recording"] : [])].join(", ");
    return {
      key: name,
      cells: [name, node.name, String(room.epoch), `${room.players} of ${room.playerCap}`, figure(room.tickMs), state],
      actions: {
        "Slowest ticks": () => {
          this.studied = name;
          this.attempt("Reading the ticks", () => this.showTicks().then(() => ""));
        },
        Link: () => this.attempt("", () => Promise.resolve(`Send this to a friend: ${node.page}/?room=${name}`)),
        Park: () => this.command("Parking", `rooms/${name}/park`, `${name} is parked.`),
      },
      troubled: room.pressed,
    };
  }

  private showRefusals({ nodes }: Overview): void {
    const all = nodes.flatMap(
      ({ number, detail }) => detail?.refusals.map((refusal) => ({ ...refusal, number })) ?? [],
    );
    all.sort((a, b) => Date.parse(b.last) - Date.parse(a.last));
    this.refusals.show(
      all.map(({ number, room, reason, count, last }) => ({
        key: `${number} ${room} ${reason}`,
        cells: [timeOf(last), shortName(room), String(count), reason],
      })),
    );
  }

  private async showTicks(): Promise<void> {
    const room = this.studied;
    const ticks = room ? await this.api.get<SlowTick[]>(`rooms/${room}/ticks`) : [];
    if (room !== this.studied) return;
    element("slowest").hidden = !room;
    setText(element("slowest-room"), room);
    const download = (file: string) => () =>
      this.attempt("Downloading", () => this.api.download(`rooms/${room}/${file}`).then(() => ""));
    this.ticks.show(
      ticks.map(({ tick, at, ms, systems, gcMs, trace, recorded }) => {
        const split = systems.slice(0, shownSystems).map((system) => `${system.name} ${figure(system.ms)}`);
        return {
          key: `${room} ${tick}`,
          cells: [String(tick), timeOf(at), figure(ms), split.join(" · "), figure(gcMs)],
          actions: {
            ...(trace > 0 && { Trace: download(`traces/${trace}`) }),
            ...(recorded && { Replay: download("replay") }),
          },
        };
      }),
    );
  }

  private async invite(account: string, place: string): Promise<string> {
    const { key } = await this.api.post<{ key?: string }>("invite", { account, place });
    const told = key ? [`The key of ${account}, which cannot be shown again: `, textElement("code", key)] : [];
    element("invited").replaceChildren(...told);
    return `${account} is invited${place ? ` to ${place}` : " everywhere"}.`;
  }
}
