import { Group, type PerspectiveCamera } from "three";
import type * as api from "wayfare";
import type { Core } from "../core/core";
import type { Frame, Room, Thing } from "../core/frame";
import { valueOf } from "../core/rules";
import { element } from "../hud/dom";
import type { Hud } from "../hud/hud";
import type { Bindings } from "../input/bindings";
import type { Extra, Picture } from "../render/picture";
import type { Mixer } from "../sound/mixer";
import { showFault } from "./faults";
import { Hooks } from "./hooks";
import { inputOf } from "./input";
import type { Shapes, Start } from "./module";
import { playOf } from "./sound";
import { ThingViews, viewOfRoom, type ThingView } from "./views";

/** The first frame, and the one after a hidden tab, would otherwise be minutes long. */
const longestFrameSeconds = 1;

/** The parts of the page that a game's module reaches. */
export interface Page {
  core: Core;
  frame: Frame;
  picture: Picture;
  hud: Hud;
  bindings: Bindings;
  mixer: Mixer;
}

/** Runs a game's client module, and draws what it adds. */
export class Extension implements Extra {
  readonly group = new Group();
  /** It holds the game's scene, so that the game's own `visible` is left alone. */
  private readonly home = new Group();
  private readonly onFrame = new Hooks<[number]>("onFrame", showFault);
  private readonly onRoom = new Hooks<[api.Room<Shapes>]>("onRoom", showFault);
  private readonly onThing = new Hooks<[ThingView, boolean]>("onThing", showFault);
  private readonly onMessage = new Map<string, Hooks<[never]>>();
  private readonly views = new ThingViews(
    (component, key) => this.read(component, key),
    (thing, present) => this.onThing.call(thing, present),
  );
  private room: { shown: Room; view: api.Room<Shapes> } | undefined;

  constructor(
    private readonly page: Page,
    start: Start,
  ) {
    this.group.add(this.home, this.views.group);
    const once = new Hooks<[api.Client<Shapes, Shapes>]>("client/main.ts", showFault);
    once.add(start);
    once.call(this.client());
  }

  hear(name: string, message: unknown): void {
    this.onMessage.get(name)?.call(message as never);
  }

  frame(lens: PerspectiveCamera, seconds: number): void {
    const { room, rooms } = this.page.frame;
    const entered = room !== undefined && room !== this.room?.shown;
    if (entered) {
      const read = (component: string) => (this.room?.shown === room ? this.read(component, "") : undefined);
      this.room = { shown: room, view: viewOfRoom(room, read) };
    }
    this.views.update(rooms);
    if (entered && this.room) this.onRoom.call(this.room.view);
    this.onFrame.call(Math.min(seconds, longestFrameSeconds));
    lens.updateMatrixWorld();
  }

  show(room: Room, _now: number, hidden: Thing | undefined): void {
    this.home.visible = room === this.room?.shown;
    this.views.show(room, hidden);
  }

  private read(component: string, key: string): unknown {
    return valueOf(this.page.core.rules.read(component, key));
  }

  private client(): api.Client<Shapes, Shapes> {
    const { page, views, onMessage } = this;
    const { core, frame, picture, hud } = page;
    const room = () => this.room?.view;
    const scene = new Group();
    this.home.add(scene);
    return {
      scene,
      camera: picture.camera.lens,
      input: inputOf(page),
      play: playOf(page.mixer),
      hud: { element: element("game"), tell: (text) => hud.showNotice(text) },
      get firstPerson() {
        return picture.camera.firstPerson;
      },
      set firstPerson(firstPerson) {
        picture.camera.firstPerson = firstPerson;
      },
      get room() {
        return room();
      },
      get self() {
        return views.of(frame.self);
      },
      get things() {
        return frame.things.flatMap((thing) => views.of(thing) ?? []);
      },
      // JSON leaves only what Go can walk: no cycle, getter or bigint.
      send: (name, message) => void valueOf(core.rules.send(name, JSON.parse(JSON.stringify(message ?? {})))),
      onMessage(name, hook) {
        const hooks = onMessage.get(name) ?? new Hooks(`onMessage("${name}")`, showFault);
        onMessage.set(name, hooks);
        return hooks.add(hook);
      },
      onFrame: (hook) => this.onFrame.add(hook),
      onRoom: (hook) => this.onRoom.add(hook),
      onThing: (hook) => this.onThing.add(hook),
    };
  }
}
