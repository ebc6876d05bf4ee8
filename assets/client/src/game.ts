import type { Extension } from "./author/extension";
import type { Extend } from "./author/module";
import type { Core } from "./core/core";
import type { Closure, CoreEvent } from "./core/events";
import { Frame, type Room } from "./core/frame";
import type { Request } from "./core/menu";
import type { Stage } from "./editor/god";
import { Chat } from "./hud/chat";
import type { Hud } from "./hud/hud";
import { Meters } from "./hud/meters";
import { showSkills } from "./hud/skills";
import { Hands } from "./input/hands";
import type { Action } from "./input/keymap";
import { Menu } from "./menu/menu";
import type { Errands } from "./menu/errands";
import type { Nodes } from "./net/nodes";
import { Redialer, type Line } from "./net/redialer";
import { Releases } from "./net/releases";
import { reportFrame, type Report } from "./probe";
import { Quest } from "./quest";
import type { Picture } from "./render/picture";
import { Trails } from "./render/trails";
import type { Settings } from "./settings";
import { Board, freeDigits } from "./show/board";
import { Cues } from "./show/cues";
import { Caster } from "./skills/caster";
import { Mixer } from "./sound/mixer";
import { Soundscape } from "./sound/soundscape";
import { Standing } from "./standing";

const updateMs = 1000 / 60;
const hudMs = 100;
/** If the browser has not given the graphics back by then, a reload gets new ones, and keeps the traveler. */
const graphicsPatienceMs = 6000;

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
  private readonly mixer = new Mixer();
  private readonly soundscape = new Soundscape(this.mixer);
  private readonly standing = new Standing();
  private readonly meters = new Meters();
  private readonly menu: Menu;
  private readonly hands: Hands;
  private readonly chat: Chat;
  private readonly quest: Quest;
  private readonly board: Board;
  private readonly cues: Cues;
  private extension: Extension | undefined;
  /** Both are absent in the lobby. */
  private route: Route | undefined;
  private redialer: Redialer | undefined;
  /** What the HUD last said of the room. */
  private announced: { room?: Room; cuts: number } = { cuts: 0 };
  private hudShownAt = 0;
  private viewedAt = 0;
  private graphicsSeenAt = 0;

  constructor(
    private readonly core: Core,
    private readonly picture: Picture,
    private readonly hud: Hud,
    private readonly nodes: Nodes,
    errands: Errands,
    private readonly settings: Settings,
  ) {
    const ask = (request: Request) => this.standing.failed || core.request(request);
    this.hands = new Hands(() => (this.standing.failed ? undefined : core), settings);
    this.menu = new Menu(ask, errands, settings, this.hands);
    this.chat = new Chat(settings, (text) => ask(["chat", text]));
    this.frame = new Frame(core);
    this.caster = new Caster(this.frame, picture.fireworks.belt, {
      use: (skill, x, z) => !this.standing.failed && core.use(skill, x, z),
      notify: (text) => hud.showNotice(text),
      effects: picture.fireworks.effects,
      sounds: this.mixer,
    });
    core.listener = (event) => this.handle(event);
    this.board = new Board((id) => ask(["choose", id]));
    this.cues = new Cues(this.frame, this.mixer, picture.moving);
    this.quest = new Quest(this.frame, this.hands.labels, this.cues);
    picture.include(this.cues);
    picture.include(new Trails(this.frame, picture.moving));
    this.releases = new Releases(
      nodes,
      (encoded) => core.loadLevel(encoded),
      (release, reason) => this.levelFailed(release, `A world could not be loaded. ${reason}`),
    );
    picture.staging.failed = (release, reason) => this.levelFailed(release, reason);
    picture.models.origin = () => nodes.current;
    picture.models.failed = this.mixer.failed = (reason) => hud.showNotice(reason);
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
    this.chat.clear();
    this.soundscape.silence();
    hud.showStatus(standing.status);
    if (standing.failed || closure.reload) return new Promise(() => undefined);
    core.disconnect(closure.reason);
    hud.conceal();
    this.announced.room = undefined;
    return closure;
  }

  /** Starts a game's own client module. */
  extend(start: Extend): void {
    const { core, frame, picture, hud, hands, mixer } = this;
    this.extension = start({ core, frame, picture, hud, bindings: hands.bindings, mixer });
    picture.include(this.extension);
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
    const { settings, mixer } = this;
    this.hands.listen(this.picture.canvas, {
      act: (action) => this.act(action),
      choose: (place) => this.caster.belt.choose(place),
      touched: () => this.wakeSound(),
    });
    settings.follow(() => (mixer.volume = settings.now.silent ? 0 : settings.now.volume));
    document.addEventListener("visibilitychange", () => this.soundscape.silence());
    globalThis.wayfare = Object.freeze({ state: () => this.report() });
    setInterval(() => this.update(), updateMs);
    requestAnimationFrame(this.draw);
  }

  private act(action: Action): void {
    const { picture, hud, caster, settings } = this;
    const acts: Partial<Record<Action, () => void>> = {
      view: () => picture.switchView(),
      meters: () => hud.switchMeters(),
      cast: () => caster.use(picture.fireworks.aim),
      skill: () => caster.belt.choose(),
      menu: () => this.menu.toggle(),
      chat: () => (this.frame.room?.level?.noChat ? hud.showNotice("This world has no chat.") : this.chat.open()),
      sound() {
        settings.change({ silent: !settings.now.silent });
        hud.showNotice(settings.now.silent ? "Sound is off." : "Sound is on.");
      },
    };
    if (this.redialer) acts[action]?.();
  }

  /** The lobby is silent, and need not open the audio device. */
  private wakeSound(): void {
    if (this.redialer && navigator.userActivation.hasBeenActive) this.mixer.wake();
  }

  private handle(event: CoreEvent): void {
    this.menu.hear(event);
    switch (event.type) {
      case "held":
      case "party":
      case "listing":
      case "vehicles":
        break; // These are the menu's alone.
      case "purse":
        this.quest.keep(event.keepsakes, performance.now());
        break;
      case "chat":
        if (this.chat.hear(event)) this.mixer.play("click", { volume: 0.3, restart: true });
        break;
      case "entered":
        if (event.room !== this.caster.room) this.board.clear();
        this.caster.room = this.cues.room = event.room;
        this.hands.bindings.repeat();
        this.quest.entered();
        this.wakeSound();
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
      case "hush":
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
    const { standing, frame, hud, redialer, hands } = this;
    const now = performance.now();
    hands.poll(now);
    if (standing.failed || !redialer) return;
    hands.axes.advance(now);
    if (now - this.hudShownAt < hudMs) return;
    this.hudShownAt = now;
    if (now - this.viewedAt > 2 * updateMs) this.view(now);
    const stats = this.core.stats();
    redialer.observe(stats.unexplainedMs);
    if (!frame.room?.level) standing.lacksScenery();
    standing.observe(stats.silenceMs, frame.self !== undefined && frame.room?.level !== undefined);
    hud.showStatus(this.watchGraphics(now) ? standing.status : { state: "restoring" });
    hud.showTraveler(frame);
    hud.showControls(hands.labels, hands.ownHints());
    this.quest.show(this.settings.now.goals);
    const slots = this.caster.belt.slots(now);
    showSkills(slots, this.picture.fireworks.aim, hands.labels);
    this.board.bind(freeDigits(slots.length, hands.bindings));
    this.menu.show(frame);
    hud.showMeters(this.meters.read(now, stats, redialer.transport));
  }

  /** Reports whether there are graphics. A hidden tab is not given them back until it shows. */
  private watchGraphics(now: number): boolean {
    const { lost } = this.picture;
    if (!lost || document.hidden || !this.graphicsSeenAt) this.graphicsSeenAt = now;
    if (now - this.graphicsSeenAt > graphicsPatienceMs) {
      this.graphicsSeenAt = Infinity;
      location.reload();
    }
    return !lost;
  }

  private readonly draw = (): void => {
    if (this.standing.failed) return;
    requestAnimationFrame(this.draw);
    const now = performance.now();
    if (!this.standing.hasEntered || !this.picture.isDue(now)) return;
    this.view(now);
    if (!this.picture.draw(this.frame, now)) return;
    this.hud.reveal();
    this.quest.point(this.picture.camera.lens);
  };

  /** Fills the frame, with the keys as they are at this moment. */
  private view(now: number): void {
    const { frame, mixer } = this;
    this.viewedAt = now;
    this.hands.axes.advance(now);
    this.core.view(now, frame);
    this.announceRoom();
    if (frame.self) mixer.listen(frame.self.position, frame.gaze.yaw);
    if (mixer.awake && this.standing.hasEntered && !document.hidden) this.soundscape.hear(frame, now);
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
      sounds: { ...this.mixer.played },
      wasmBytes: this.core.memoryBytes,
      skills: {
        ...this.caster.counts,
        showing: picture.fireworks.effects.size,
        aim: picture.fireworks.aim?.at.toArray() ?? null,
      },
    };
  }
}
