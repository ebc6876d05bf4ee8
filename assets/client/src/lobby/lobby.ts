import type { Game } from "../game";
import { element, field } from "../hud/dom";
import { longestDelayMs, sleep } from "../net/backoff";
import type { Desk, Overview, Wish } from "../net/desk";
import type { Identity } from "../net/identity";
import { invitationIn, showInAddress } from "../net/invitation";
import { Journey } from "../net/journey";
import { Refusal } from "../net/refusal";
import { offersOf } from "./offers";
import { notACode, readCode, Recovery } from "./recovery";
import { Screen } from "./screen";
import { troubleOf, type Trouble } from "./trouble";

/** Has the player choose a journey, and gets them their first ticket. */
export class Lobby {
  private readonly screen = new Screen((wish) => this.enter(wish));
  private readonly recovery: Recovery;
  private overview: Overview | undefined;
  private busy = false;
  private chosen: (journey: Journey) => void = () => undefined;

  constructor(
    private readonly desk: Desk,
    private readonly identity: Identity,
    private readonly game: Promise<Game>,
  ) {
    this.recovery = new Recovery(identity, (code) => this.recover(code));
    onSubmit("start", () => this.start());
    onSubmit("use-code", () => this.recover(field("code").value));
    onSubmit("use-key", () => this.signIn());
    element("sign-out").addEventListener("click", () => this.signOut());
  }

  /** `farewell` is why the last journey ended, if the player did not end it. */
  choose(farewell: string): Promise<Journey> {
    this.screen.open = true;
    void this.work("Opening the lobby…", () => this.refresh(farewell ? { text: farewell } : undefined));
    return new Promise((resolve) => (this.chosen = resolve));
  }

  /** Does one thing at a time, and says what. */
  private async work(
    wait: string,
    task: () => Promise<void>,
    explain: (error: unknown) => Trouble = troubleOf,
  ): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.screen.complain();
    this.screen.wait(wait);
    await task().catch((error: unknown) => this.screen.complain(explain(error)));
    this.screen.wait("");
    this.busy = false;
  }

  /** Draws the lobby anew, for as long as that takes. It does without an invitation or a bearer that is refused. */
  private async refresh(trouble?: Trouble): Promise<void> {
    let invitation = invitationIn(location.search);
    for (;;) {
      try {
        await this.present(await this.desk.overview(invitation));
        break;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.passing) {
          await this.outwait(error);
          continue;
        }
        // Forgetting a bearer that the game's own sign-in gave would only get another.
        if (error.code === "credential" && this.identity.lent) throw error;
        trouble ??= troubleOf(error);
        if (error.code === "credential" && this.identity.bearer) trouble = { ...trouble, ...this.forgetBearer() };
        else if (invitation) invitation = undefined;
        // A banned account would otherwise have no lobby to sign out from.
        else if (error.code === "forbidden" && this.identity.token) this.identity.token = "";
        else throw error;
      }
    }
    this.screen.complain(trouble);
  }

  private async outwait({ message, waitMs }: Refusal): Promise<void> {
    this.screen.wait(`${message} Trying again…`);
    await sleep(Math.max(waitMs, longestDelayMs / 2));
  }

  private forgetBearer(): Partial<Trouble> {
    if (!this.identity.token) {
      this.identity.recover("", "the code that was refused");
      return {};
    }
    this.identity.token = "";
    return { advice: "Sign in again below, or play as a guest.", field: "key" };
  }

  private async present(overview: Overview): Promise<void> {
    const offers = offersOf(overview);
    this.overview = overview;
    this.screen.show(overview, offers, overview.account ? await this.desk.openRooms() : []);
    this.recovery.show(!overview.account && !this.identity.lent && Boolean(overview.journeys?.length));
    const { release } = offers;
    // A game that fails to load is reported where it is loaded.
    if (release) this.game.then(({ releases }) => releases.anticipate(release)).catch(() => undefined);
  }

  private start(): void {
    const { region, invitation } = this.overview ?? {};
    const [name, passphrase, world] = [
      field("name").value.trim(),
      field("passphrase").value,
      field("start-world").value,
    ];
    this.enter({ route: "enter", region, name, passphrase, world, room: invitation?.room });
  }

  private enter(wish: Wish): void {
    const task = async () => {
      // A ticket would not outlast a slow download.
      await this.game;
      this.screen.wait(wish.route === "enter" ? "Finding you a place…" : "Waking your room…");
      const journey = new Journey(this.desk, wish, await this.desk.admit(wish));
      this.screen.open = false;
      this.chosen(journey);
    };
    const withoutBearer = async (error: unknown) => {
      if (!(error instanceof Refusal) || error.code !== "credential") throw error;
      await this.refresh();
    };
    void this.work(
      "Loading the game…",
      () => task().catch(withoutBearer),
      (error) => troubleOf(error, wish),
    );
  }

  private recover(typed: string): void {
    const task = async () => {
      const code = readCode(typed);
      if (!code) throw new Error(notACode);
      const { journeys } = await this.desk.overview(undefined, code);
      if (!journeys?.length)
        throw new Error("No journey here has that code. Check it, and that this is the right server.");
      this.identity.recover(code, this.overview?.journeys?.[0]?.name);
      await this.refresh();
    };
    void this.work("Looking for your journeys…", task, (error) => ({ ...troubleOf(error), field: "code" }));
  }

  private signIn(): void {
    const task = async () => {
      await this.desk.signIn(field("key").value.trim());
      field("key").value = "";
      await this.refresh();
    };
    void this.work("Signing in…", task, (error) => ({ ...troubleOf(error), field: "key" }));
  }

  private signOut(): void {
    void this.work("Signing out…", async () => {
      await this.desk.signOut().catch((error: unknown) => {
        if (!(error instanceof Refusal) || error.code !== "credential") throw error;
        this.identity.token = "";
      });
      showInAddress();
      await this.refresh();
    });
  }
}

function onSubmit(form: string, act: () => void): void {
  element(form).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
