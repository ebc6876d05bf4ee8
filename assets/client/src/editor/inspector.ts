import type { Collider, Description } from "./api";
import { tints } from "./colliders";
import { aside, button, make, onCommit, row, section, toggle } from "./dom";
import type { God } from "./god";

/** How often the overlay is asked for again, for what has come or gone. */
const overlayMs = 1000;

interface Difference {
  id: string;
  kind: string;
  detail: string;
}

/** The panel that asks the running room what it has. It asks nothing until it is used. */
export class Inspector {
  private search = "";
  private found: Description[] | undefined;
  private chosen: Description | undefined;
  private children = false;
  private capture: string | undefined;
  private drift: Difference[] | undefined;
  private overlay: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly god: God) {}

  /** Shows what a click has met. */
  list(found: Description[]): void {
    [this.found, this.chosen, this.capture] = [found, found[0], undefined];
  }

  render(): HTMLElement[] {
    const { found, chosen, drift } = this;
    const search = make("input", {
      name: "identify",
      ariaLabel: "Part of a name",
      placeholder: "Part of a name",
      defaultValue: this.search,
    });
    onCommit(search, (name) =>
      this.ask(async (api, room) => this.list(await api.identify(room, { name: (this.search = name) }))),
    );
    const entry = (thing: Description) =>
      toggle(`${thing.id} · ${thing.kind}`, thing.key === chosen?.key, () => this.measure(thing.key));
    const difference = ({ id, kind, detail }: Difference) =>
      make("li", {}, make("strong", {}, `${id} · ${kind}`), `: ${detail}`);
    return [
      section(
        "Colliders",
        toggle("Show colliders", this.overlay !== undefined, () => this.switchOverlay()),
        this.legend(),
      ),
      section(
        "Identify",
        search,
        found?.length === 0
          ? aside("Nothing is there.")
          : make("div", { className: "entries" }, ...(found ?? []).map(entry)),
        !found && aside("Or click something in the world."),
        chosen && this.details(chosen),
      ),
      section(
        "Drift",
        button("Compare with the file", () => this.compare()),
        drift?.length === 0
          ? aside("The room is as its file has it.")
          : make("ul", { id: "drift" }, ...(drift ?? []).map(difference)),
      ),
    ];
  }

  private legend(): HTMLElement {
    const { counts } = this.god.colliders;
    const keys = Object.entries(tints).map(([body, tint]) => {
      const key = make("span", {}, this.overlay ? `${body} ${counts[body as keyof typeof tints] ?? 0}` : body);
      key.style.color = `#${tint.toString(16)}`;
      return key;
    });
    return make("p", { id: "legend", className: "row" }, ...keys);
  }

  private details({ key, body, parent, bounds }: Description): HTMLElement {
    const point = (numbers: readonly number[]) => numbers.map((value) => value.toFixed(3)).join(", ");
    const facts = { key, body, parent: parent ?? "none", min: point(bounds.min), max: point(bounds.max) };
    const withChildren = () => {
      this.children = !this.children;
      this.measure(key);
    };
    return make(
      "div",
      { className: "record" },
      make(
        "dl",
        {},
        ...Object.entries(facts).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
      ),
      bounds.pending && aside("Its model is still loading, so its collider stands in."),
      bounds.failure && make("p", { className: "problem" }, bounds.failure),
      row(
        toggle("With children", this.children, withChildren),
        button("Fly there", () => this.visit(key)),
        button("Capture", () => this.photograph(key)),
      ),
      this.capture &&
        make(
          "a",
          { href: this.capture, download: "capture.png" },
          make("img", { src: this.capture, alt: `The collider of ${key}` }),
        ),
    );
  }

  private ask(work: (api: God["api"], room: string) => Promise<unknown>): void {
    this.god.attempt(() => work(this.god.api, this.god.room).then(() => this.god.redraw()));
  }

  private measure(id: string): void {
    this.capture = undefined;
    this.ask(
      async (api, room) => (this.chosen = await api.ask<Description>(room, "bounds", { id, children: this.children })),
    );
  }

  /** It may have moved since it was measured. */
  private visit(id: string): void {
    this.ask(async (api, room) =>
      this.god.visit((await api.ask<Description>(room, "bounds", { id, children: this.children })).bounds),
    );
  }

  private photograph(id: string): void {
    const { yaw, pitch } = this.god.stage.frame.gaze;
    this.ask(async (api, room) => {
      const { png } = await api.ask<{ png: string }>(room, "capture", { id, children: this.children, yaw, pitch });
      this.capture = `data:image/png;base64,${png}`;
    });
  }

  private compare(): void {
    this.ask(
      async (api, room) => (this.drift = (await api.ask<{ differences: Difference[] }>(room, "drift")).differences),
    );
  }

  private switchOverlay(): void {
    const { god } = this;
    const refresh = async () => {
      const near = god.stage.frame.self?.position.toArray();
      const { colliders } = await god.api.ask<{ colliders: Collider[] }>(god.room, "colliders", { near });
      const before = JSON.stringify(god.colliders.counts);
      if (this.overlay) god.colliders.show(colliders);
      if (JSON.stringify(god.colliders.counts) !== before) god.redraw();
    };
    if (this.overlay) {
      clearInterval(this.overlay);
      this.overlay = undefined;
      god.colliders.show([]);
    } else {
      // A room that is restarting does not answer for a moment.
      this.overlay = setInterval(() => void refresh().catch(() => undefined), overlayMs);
      god.attempt(refresh);
    }
    god.redraw();
  }
}
