import { Extension } from "./author/extension";
import type { Start } from "./author/module";
import type { Core } from "./core/core";
import type { Closure, CoreEvent } from "./core/events";
import { Frame, type Room } from "./core/frame";
import type { Stage } from "./editor/god";
import type { Hud } from "./hud/hud";
import { Meters } from "./hud/meters";
import { showSkills } from "./hud/skills";
import { Axes } from "./input/axes";
import { Bindings, listenToBindings } from "./input/bindings";
import { listenToControls } from "./input/controls";
import { Menu } from "./menu/menu";
import type { Errands } from "./menu/errands";
import type { Nodes } from "./net/nodes";
import { Redialer, type Line } from "./net/redialer";
import { Releases } from "./net/releases";
import { reportFrame, type Report } from "./probe";
import type { Picture } from "./render/picture";
import { Board, freeDigits } from "./show/board";
import { Cues } from "./show/cues";
import { Caster } from "./skills/caster";
import { Sounds } from "./skills/sounds";
import { Standing } from "./standing";

const updateMs = 1000 / 60;
const hudMs = 100;

/** One journey's way to the server. */
export interface Route extends Pick<Line, "dial"> {
  /** Hears of each room that the traveler is put in. */
  entered(room: string): void;
}

/** Joins the Go client to the network, the controls, the picture and the HUD. */
export class Game {
  readonly releases: Releases;
  private readonly frame: Frame;
  private readonly caster: Caster;
  private readonly sounds = new Sounds();
  private readonly standing = new Standing();
  private readonly meters = new Meters();
  private readonly menu: Menu;
  private readonly axes: Axes;
  private readonly bindings: Bindings;
  private readonly board: Board;
  private readonly cues: Cues;
  private extension: Extension | undefined;
  /** Both are absent in the lobby. */
  private route: Route | undefined;
  private redialer: Redialer | undefined;
  /** What the HUD last said of the room. */
  private announced: { room?: Room; cuts: number } = { cuts: 0 };
  private hudShownAt = 0;

  constructor(
    private readonly core: Core,
    private readonly picture: Picture,
    private readonly hud: Hud,
    private readonly nodes: Nodes,
    errands: Errands,
  ) {
    this.menu = new Menu((request) => this.standing.failed || core.request(request), errands);
    this.frame = new Frame(core);
    this.caster = new Caster(this.frame, picture.fireworks.belt, {
      use: (skill, x, z) => !this.standing.failed && core.use(skill, x, z),
      notify: (text) => hud.showNotice(text),
      effects: picture.fireworks.effects,
      sounds: this.sounds,
    });
    core.listener = (event) => this.handle(event);
    this.axes = new Axes((...controls) => {
      if (!this.standing.failed) core.update(...controls);
    });
    this.bindings = new Bindings(core.rules.controls, (control, value) => {
      if (!this.standing.failed) core.rules.set(control, value);
    });
    this.board = new Board((id) => this.standing.failed || core.request(["choose", id]));
    this.cues = new Cues(this.frame, this.sounds, picture.moving);
    picture.include(this.cues);
    this.releases = new Releases(
      nodes,
      (encoded) => core.loadLevel(encoded),
      (release, reason) => this.levelFailed(release, reason),
    );
    picture.staging.failed = (release, reason) => this.levelFailed(release, reason);
    picture.models.origin = () => nodes.current;
    picture.models.failed = (reason) => hud.showNotice(reason);
    this.listen();
  }

  /** Plays until the player leaves or the server refuses for good. It never resolves if only a reload can help. */
  async play(route: Route): Promise<Closure> {
    const { core, standing, hud } = this;
    this.route = route;
    this.redialer = new Redialer({
      core,
      dial: (suspect, signal) => route.dial(suspect, signal),
      passOver: () => this.nodes.passOver(),
      // A hidden tab's timers slow to a crawl, but its datagrams still arrive.
      heard: () => this.update(),
      retrying: (reason) => standing.retrying(reason),
    });
    standing.setOut();
    hud.showStatus(standing.status);
    const closure = await this.redialer.run();
    this.route = this.redialer = undefined;
    if (closure.reload) standing.outdated(closure.reason);
    else standing.left();
    this.menu.close();
    hud.showStatus(standing.status);
    if (standing.failed || closure.reload) return new Promise(() => undefined);
    core.disconnect(closure.reason);
    hud.conceal();
    this.announced.room = undefined;
    return closure;
  }

  /** Starts a game's own client module. */
  extend(start: Start): void {
    const { core, frame, picture, hud, bindings } = this;
    this.extension = new Extension({ core, frame, picture, hud, bindings });
    picture.include(this.extension);
    this.extension.start(start);
  }

  /** What god mode works with. */
  get stage(): Stage {
    return { core: this.core, frame: this.frame, picture: this.picture };
  }

  /** Ends the journey, at the player's wish. */
  leave(): void {
    this.redialer?.stop({ reason: "", retry: false });
  }

  private listen(): void {
    const { core, picture, hud } = this;
    listenToBindings(this.bindings, this.axes);
    hud.addHints(this.bindings.hints());
    listenToControls(picture.canvas, this.axes, {
      press: (button) => core.press(button),
      look: (yaw, pitch) => core.look(yaw, pitch),
      switchView: () => picture.switchView(),
      switchMeters: () => hud.switchMeters(),
      cast: () => this.caster.use(picture.fireworks.aim),
      choose: (place) => this.caster.belt.choose(place),
      switchSound: () => {
        this.sounds.muted = !this.sounds.muted;
        hud.showNotice(this.sounds.muted ? "Sound is off." : "Sound is on.");
      },
      // Most worlds are silent, and need not open the audio device.
      touched: () => (this.board.inUse || this.caster.belt.chosen) && this.sounds.wake(),
    });
    globalThis.wayfare = Object.freeze({ state: () => this.report() });
    setInterval(() => this.update(), updateMs);
    requestAnimationFrame(this.draw);
  }

  private handle(event: CoreEvent): void {
    this.menu.hear(event);
    switch (event.type) {
      case "held":
      case "party":
      case "listing":
      case "purse":
      case "vehicles":
        break;
      case "entered":
        if (event.room !== this.caster.room) this.board.clear();
        this.caster.room = this.cues.room = event.room;
        this.bindings.repeat();
        this.redialer?.entered();
        this.route?.entered(event.room);
        if (this.route) this.standing.entered();
        break;
      case "levelWanted":
        void this.releases.fetch(event.release);
        break;
      case "room":
      case "thing":
      case "ground":
      case "gone":
      case "level":
      case "revised":
      case "levelGone":
        this.frame.learn(event);
        break;
      case "cast":
      case "impact":
      case "refused":
        this.caster.hear(event, performance.now());
        break;
      case "board":
        this.board.show(event);
        break;
      case "sound":
      case "effect":
        this.cues.hear(event, performance.now());
        break;
      case "message":
        this.extension?.hear(event.name, event.value);
        break;
      case "prompt":
        this.hud.showPrompt(event);
        break;
      case "notice":
        this.hud.showNotice(event.text);
        break;
      case "closed":
        this.redialer?.closed(event);
        break;
      case "failed":
        this.standing.fail(event.reason);
        this.hud.showStatus(this.standing.status);
        this.redialer?.stop({ reason: event.reason, retry: false });
        break;
    }
  }

  private levelFailed(release: string, reason: string): void {
    this.hud.showNotice(reason);
    if (!this.standing.failed) this.core.levelFailed(release);
  }

  /** A crossing through an aperture changes the room's name and nothing else. */
  private announceRoom(): void {
    const { room, cuts } = this.frame;
    if (!this.standing.hasEntered || !room || room === this.announced.room) return;
    this.hud.showRoom(room.id, room.title, cuts !== this.announced.cuts);
    this.announced = { room, cuts };
  }

  /** Runs on a timer, so that input and the HUD do not wait for the picture. */
  private update(): void {
    const { standing, frame, hud, redialer } = this;
    if (standing.failed || !redialer) return;
    const now = performance.now();
    this.axes.advance(now);
    if (now - this.hudShownAt < hudMs) return;
    this.hudShownAt = now;
    this.view(now);
    const stats = this.core.stats();
    redialer.observe(stats.unexplainedMs);
    if (!frame.room?.level) standing.lacksScenery();
    standing.observe(stats.silenceMs, frame.self !== undefined && frame.room?.level !== undefined);
    hud.showStatus(standing.status);
    hud.showTraveler(frame);
    const slots = this.caster.belt.slots(now);
    showSkills(slots, this.picture.fireworks.aim);
    this.board.bind(freeDigits(slots.length, this.bindings));
    this.menu.show(frame);
    hud.showMeters(this.meters.read(now, stats, redialer.transport));
  }

  private readonly draw = (): void => {
    if (this.standing.failed) return;
    requestAnimationFrame(this.draw);
    const now = performance.now();
    if (!this.standing.hasEntered || !this.picture.isDue(now)) return;
    this.view(now);
    if (this.picture.draw(this.frame, now)) this.hud.reveal();
  };

  /** Fills the frame, with the keys as they are at this moment. */
  private view(now: number): void {
    this.axes.advance(now);
    this.core.view(now, this.frame);
    this.announceRoom();
  }

  private report(): Report {
    this.view(performance.now());
    const { standing, redialer, frame, picture } = this;
    return {
      status: standing.status.state,
      room: frame.room?.id ?? "",
      release: frame.room?.release ?? "",
      connections: redialer?.connections ?? 0,
      transport: redialer?.transport ?? null,
      stats: this.core.stats(),
      ...reportFrame(frame),
      picture: picture.stats(),
      effects: this.cues.counts(),
      skills: {
        ...this.caster.counts,
        sounds: this.sounds.played,
        showing: picture.fireworks.effects.size,
        aim: picture.fireworks.aim?.at.toArray() ?? null,
      },
    };
  }
}
