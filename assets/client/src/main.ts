import { loadModule } from "./author/module";
import { Core } from "./core/core";
import { claimAccess } from "./editor/access";
import { Game } from "./game";
import { buildName, element } from "./hud/dom";
import { Hud } from "./hud/hud";
import { hideProgress, showProgress } from "./hud/progress";
import { Lobby } from "./lobby/lobby";
import { Errands } from "./menu/errands";
import { reasonOf } from "./net/backoff";
import { Desk } from "./net/desk";
import { transportsToTry } from "./net/dial";
import { Identity } from "./net/identity";
import { invitationIn, invitationTo, showInAddress } from "./net/invitation";
import { Journey } from "./net/journey";
import { Nodes } from "./net/nodes";
import { browserProfile } from "./net/profile";
import { Picture } from "./render/picture";
import { Settings, type Choices } from "./settings";

/** How often the page asks which nodes there are, for the day that its own dies. */
const nodesRefreshMs = 30_000;

const query = new URLSearchParams(location.search);
const hud = new Hud();
const nodes = new Nodes(location.origin);
const own = loadModule();
const access = claimAccess();
const settings = new Settings();
const storedQuality = settings.now.quality;

/** The address's holds until the player chooses another. */
function wantedQuality(): Choices["quality"] {
  const [asked, { quality }] = [query.get("quality"), settings.now];
  return quality === storedQuality && (asked === "high" || asked === "low") ? asked : quality;
}

async function loadGame(claim: Promise<Identity>): Promise<Game> {
  const build = buildName();
  const download = fetch(`wayfare.wasm?build=${build}`).then((response) => {
    showProgress(response).catch(() => undefined); // The compiler's own reading fails too.
    return response;
  });
  const module = await WebAssembly.compileStreaming(download)
    .finally(hideProgress)
    .catch((error: unknown) => {
      throw new Error(`The game could not be loaded: ${reasonOf(error)}`);
    });
  const picture = new Picture(element("world") as HTMLCanvasElement, element("names"), wantedQuality);
  const errands = new Errands(await claim, nodes, () => game.leave());
  const game = new Game(await Core.start(module, { build }), picture, hud, nodes, errands, settings);
  const { extend } = await own;
  if (extend) game.extend(extend);
  if (access) {
    // A chunk of its own, which players never download.
    import("./editor/main")
      .then((editor) => editor.start(game.stage, access))
      .catch((error: unknown) => hud.showNotice(`God mode is not available: ${reasonOf(error)}.`));
  }
  element("give-up").addEventListener("click", () => game.leave());
  return game;
}

/** The journey that this tab was on before a reload. A friend's invitation is another address. */
function interrupted({ bookmark }: Identity, desk: Desk): Journey | undefined {
  const { region, room } = invitationIn(location.search) ?? {};
  if (!bookmark || bookmark.region !== region || bookmark.room !== room) return undefined;
  return new Journey(desk, { route: "continue", region, journey: bookmark.journey });
}

/** Resolves with why the journey ended, or with nothing to say if the player left. */
async function travel(game: Game, journey: Journey, identity: Identity): Promise<string> {
  const { reason } = await game.play({
    dial: (suspect, signal) => journey.dial(transportsToTry(query.get("transport"), suspect), signal),
    entered: (room) => {
      journey.entered();
      identity.bookmark = { ...invitationTo(room), journey: journey.id };
      showInAddress(invitationTo(room));
    },
  });
  if (identity.bookmark) showInAddress();
  identity.bookmark = undefined;
  return reason;
}

async function visit(identity: Identity, loading: Promise<Game>): Promise<never> {
  const { signIn } = await own;
  if (signIn) identity.signIn = async () => signIn();
  const desk = new Desk(nodes, identity);
  const lobby = new Lobby(desk, identity, loading);
  setInterval(() => void desk.refreshNodes(), nodesRefreshMs);
  let journey = interrupted(identity, desk);
  if (access?.fresh) journey ??= new Journey(desk, { route: "enter", name: "Editor" });
  if (!journey) {
    identity.bookmark = undefined;
    hud.showStatus({ state: "lobby" });
  }
  for (let farewell = ""; ; journey = undefined) {
    journey ??= await lobby.choose(farewell);
    farewell = await travel(await loading, journey, identity);
  }
}

const claim = Identity.claim(browserProfile);
const loading = loadGame(claim);
claim
  .then((identity) => Promise.all([loading, visit(identity, loading)]))
  .catch((error: unknown) => {
    element("lobby").hidden = true;
    hud.showStatus({ state: "failed", reason: reasonOf(error) });
  });
