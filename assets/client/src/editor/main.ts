import { buildName, element } from "../hud/dom";
import { takesKeys } from "../input/focus";
import type { Access } from "./access";
import { Api, type Document } from "./api";
import { button, make, refill, toggle } from "./dom";
import { God, type Stage } from "./god";
import { Inspector } from "./inspector";
import { Outline, problemList, selectionPanel, worldPanel } from "./panels";
import type { Schema } from "./schema";
import { ScriptPanel } from "./scripts";
import { TerrainPanel } from "./terrain";
import { shortcutFor, toolbar } from "./toolbar";
import type { Spot } from "./viewport";
import { Workbench } from "./workbench";

/** How often the page looks at which mode the server has it in. */
const watchMs = 100;

/** Adds god mode to the game, and the editor if the server has one. */
export async function start(stage: Stage, { token, fresh }: Access): Promise<void> {
  const god = new God(new Api(token), stage);
  const { editing } = await god.api.get<{ editing: boolean }>("access");
  const loaded = editing && (await Promise.all([god.api.get<Document>("document"), god.api.get<Schema>("schema")]));
  const build = buildName();
  document.head.append(make("link", { rel: "stylesheet", href: `editor.css?build=${build}` }));
  new Shell(god, loaded ? new Workbench(god, ...loaded) : undefined, fresh).open();
}

/** Lays the panels out round the picture while the player is in god mode. */
class Shell {
  private readonly parts = {
    bar: make("header", { id: "editor-bar" }),
    outline: make("nav", { id: "editor-outline", ariaLabel: "What the world has" }),
    tabs: make("nav", { id: "editor-tabs", className: "row" }),
    panel: make("div", { id: "editor-panel" }),
    troubles: make("footer", { id: "editor-troubles", role: "status" }),
  };
  private readonly root = make("div", { id: "editor" });
  private readonly inspector: Inspector;
  private readonly panels: Partial<Record<string, () => HTMLElement[]>>;
  private readonly outline: Outline | undefined;
  private readonly terrain: TerrainPanel | undefined;
  private tab: string;
  /** The mode and the room, as the panels have them. */
  private shown = "";
  /** Drawing waits while a button is down, or the click would be lost with its button. */
  private pressed = false;
  private due = false;

  /** `eager` asks for god mode as soon as there is a traveler. */
  constructor(
    private readonly god: God,
    private readonly bench: Workbench | undefined,
    private eager: boolean,
  ) {
    this.inspector = new Inspector(god);
    this.panels = { Inspect: () => this.inspector.render() };
    this.tab = !bench ? "Inspect" : bench.draft.now.world === null ? "World" : "Selection";
    if (!bench) return;
    const [terrain, scripts] = [new TerrainPanel(bench), new ScriptPanel(bench)];
    [this.terrain, this.outline] = [terrain, new Outline(bench, () => this.turnTo("Selection"))];
    this.panels = {
      Selection: () => selectionPanel(bench),
      World: () => worldPanel(bench),
      Terrain: () => terrain.render(),
      Script: () => scripts.render(),
      ...this.panels,
    };
  }

  open(): void {
    const { god, bench, root, parts } = this;
    god.redraw = () => this.redraw();
    god.stage.picture.include(god);
    god.viewport.listen({
      look: (yaw, pitch) => god.stage.core.look(yaw, pitch),
      grabbed: () => bench?.gizmo.busy ?? false,
      click: (spot) => god.attempt(() => this.click(spot)),
      drew: (over) => (over ? this.terrain?.finish() : this.redraw()),
      drop: (file, spot) =>
        bench?.atWork && god.attempt(() => bench.import(file, spot).then(() => this.turnTo("Selection"))),
    });
    root.dataset.takesKeys = "";
    root.append(
      parts.bar,
      parts.outline,
      make("aside", { id: "editor-side" }, parts.tabs, parts.panel),
      parts.troubles,
    );
    element("names").after(god.viewport.surface);
    element("hud").after(root);
    this.listen();
    setInterval(() => this.watch(), watchMs);
    void bench?.draft.follow();
  }

  private listen(): void {
    const { root } = this;
    root.addEventListener("pointerdown", ({ target }) => (this.pressed = !(target instanceof HTMLSelectElement)));
    for (const end of ["pointerup", "pointercancel", "blur"]) {
      window.addEventListener(end, () => setTimeout(() => this.releasePointer()));
    }
    // A button that kept the focus would keep the keys from flying.
    root.addEventListener(
      "click",
      ({ target, detail }) => detail > 0 && target instanceof HTMLButtonElement && target.blur(),
      true,
    );
    window.addEventListener("keydown", (event) => this.press(event));
  }

  private releasePointer(): void {
    this.pressed = false;
    if (this.due) this.draw();
  }

  private press(event: KeyboardEvent): void {
    const [{ bench, god }, { target, code }] = [this, event];
    const typing = takesKeys(target);
    const isCommand = (event.ctrlKey || event.metaKey) && /^(s|Enter)$/.test(event.key);
    if (typing && !isCommand) return;
    const shortcut = bench && god.flying ? shortcutFor(bench, event) : undefined;
    const act =
      code === "Backquote" ? () => god.switchMode() : code === "Escape" ? () => this.terrain?.take() : shortcut;
    if (!act) return;
    event.preventDefault();
    // What is being typed is part of what is saved or applied.
    if (typing && target instanceof HTMLElement) target.blur();
    act();
  }

  private async click(spot: Spot): Promise<void> {
    const { god, bench } = this;
    const self = god.stage.frame.self?.about.key;
    const found = (await god.api.identify(god.room, god.viewport.questionAt(spot))).filter(({ key }) => key !== self);
    this.inspector.list(found);
    if (bench?.atWork) await bench.pick(spot, found);
    if (bench?.atWork && bench.selection && this.tab !== "Inspect") this.tab = "Selection";
    this.redraw();
  }

  private watch(): void {
    const { god } = this;
    const playing = document.body.dataset.status !== "lobby" && god.stage.frame.self !== undefined;
    const now = playing ? `${god.flying} ${god.room}` : "";
    if (now === this.shown) return;
    this.shown = now;
    if (playing && this.eager && !god.flying) god.switchMode();
    this.eager &&= !playing;
    document.body.dataset.mode = !playing ? "" : god.flying ? "god" : "play";
    if (god.flying) god.takeOff();
    else this.terrain?.take();
    this.bench?.review();
    this.redraw();
  }

  private turnTo(tab: string): void {
    if (tab !== "Terrain" && this.god.viewport.tool) this.terrain?.take();
    this.tab = tab;
    this.redraw();
  }

  private redraw(): void {
    if (!this.due) queueMicrotask(() => this.pressed || this.draw());
    this.due = true;
  }

  private draw(): void {
    const { god, bench, parts } = this;
    this.due = false;
    const displaced = () => god.complain("Someone else has changed what you were typing in, and theirs stands.");
    const mode = button(god.flying ? "Play" : bench ? "Edit" : "God mode", () => god.switchMode(), {
      title: "`",
      id: "mode",
    });
    const tabs = Object.keys(this.panels).map((tab) => toggle(tab, tab === this.tab, () => this.turnTo(tab)));
    const away =
      god.flying && bench && !bench.atWork
        ? `You are in ${god.room}, and the draft is of ${bench.draft.now.playtest}.`
        : "";
    const notices = [god.trouble, bench?.draft.now.notice, away].flatMap((text) =>
      text ? make("p", { className: "notice" }, text) : [],
    );
    refill(parts.bar, [mode, ...(bench && god.flying ? toolbar(bench) : [])], displaced);
    refill(
      parts.troubles,
      [...notices, ...(bench && god.flying ? problemList(bench, () => this.turnTo("Selection")) : [])],
      displaced,
    );
    refill(parts.tabs, tabs, displaced);
    refill(parts.outline, (god.flying ? this.outline?.render() : []) ?? [], displaced);
    refill(parts.panel, (god.flying ? this.panels[this.tab]?.() : []) ?? [], displaced);
  }
}
