import type { Core } from "../core/core";
import type { Hint } from "../hud/words";
import type { Settings } from "../settings";
import { Axes } from "./axes";
import { Bindings } from "./bindings";
import type { Commands } from "./commands";
import { Gamepads, spareButtons } from "./gamepad";
import { listenToKeyboard } from "./keyboard";
import { Keymap, type Action } from "./keymap";
import { Labels, type Device } from "./labels";
import { listenToPointer } from "./pointer";
import { listenToTouch } from "./touch";

/** What the page does for the controls that are not the Go client's. */
export interface Wishes {
  act(action: Action): void;
  /** Chooses a skill by its place, from 0. */
  choose(place: number): void;
  /** Hears of every press, which is when a page may start its sound. */
  touched(): void;
}

/** Chromium tells what is printed on each key. */
interface LayoutTeller {
  keyboard?: { getLayoutMap(): Promise<Labels["layout"]> };
}

/** Brings the keyboard, the mouse, gamepads and fingers together as one set of controls. */
export class Hands {
  readonly keymap: Keymap;
  readonly labels: Labels;
  readonly axes: Axes;
  readonly bindings: Bindings;
  private gamepads: Gamepads | undefined;

  /** `core` gives nothing once the game has failed. */
  constructor(
    private readonly core: () => Core | undefined,
    private readonly settings: Settings,
  ) {
    this.keymap = new Keymap(settings);
    this.labels = new Labels(this.keymap);
    this.axes = new Axes((...controls) => core()?.update(...controls), this.keymap);
    this.bindings = new Bindings(core()?.rules.controls ?? [], (control, value) => core()?.rules.set(control, value));
    this.use(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
    (navigator as LayoutTeller).keyboard?.getLayoutMap().then(
      (layout) => (this.labels.layout = layout),
      () => undefined,
    );
  }

  listen(canvas: HTMLCanvasElement, wishes: Wishes): void {
    const { axes, bindings, core, settings } = this;
    const own = bindings.pads();
    const commands: Commands = {
      act: (action) => (action === "interact" || action === "jump" ? core()?.press(action) : wishes.act(action)),
      choose: (place) => wishes.choose(place),
      look(yaw, pitch) {
        const { sensitivity, invertLook } = settings.now;
        core()?.look(yaw * sensitivity, pitch * (invertLook ? -sensitivity : sensitivity));
      },
      tilt: (source, tilt) => axes.tilt(source, tilt, performance.now()),
      holdOwn: (place, down) => own[place] && bindings.key(own[place].code, down),
      touched: (device) => {
        this.use(device);
        wishes.touched();
      },
    };
    listenToKeyboard(axes, bindings, this.keymap, commands);
    listenToPointer(canvas, commands);
    listenToTouch(
      commands,
      own.map(({ name }) => name),
    );
    this.gamepads = new Gamepads(commands);
  }

  /** Reads what sends no events. It is called on every tick, in the lobby too. */
  poll(now: number): void {
    this.gamepads?.read(now);
  }

  /** A game's own controls, as the device in use has them. */
  ownHints(): Hint[] {
    const { bindings, labels } = this;
    const spareFor = (code: string) => spareButtons[bindings.pads().findIndex((pad) => pad.code === code)]?.label;
    return bindings.hints((code) => (labels.device === "gamepad" ? spareFor(code) : labels.ofKey(code)));
  }

  private use(device: Device): void {
    if (document.body.dataset.device !== device) document.body.dataset.device = this.labels.device = device;
  }
}
