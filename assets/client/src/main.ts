import { Core } from "./core/core";
import { Game } from "./game";
import { element } from "./hud/dom";
import { Hud } from "./hud/hud";
import { reasonOf } from "./net/backoff";
import { dial, transportsToTry } from "./net/dial";
import { Identity } from "./net/identity";
import { browserProfile } from "./net/profile";
import { Picture } from "./render/picture";

async function start(hud: Hud): Promise<void> {
  const query = new URLSearchParams(location.search);
  const build = document.querySelector<HTMLMetaElement>('meta[name="wayfare-build"]')?.content ?? "";
  const picture = new Picture(element("world") as HTMLCanvasElement, element("names"), query.get("quality"));
  const [module, identity] = await Promise.all([
    WebAssembly.compileStreaming(fetch(`wayfare.wasm?build=${build}`)).catch((error: unknown) => {
      throw new Error(`The game could not be loaded: ${reasonOf(error)}`);
    }),
    Identity.claim(browserProfile),
  ]);
  const core = await Core.start(module, { name: query.get("name") ?? "", credential: identity.credential, build });
  const game = new Game(core, identity, picture, hud, (suspect) =>
    dial(location.origin, transportsToTry(query.get("transport"), suspect)),
  );
  await game.run();
}

const hud = new Hud();
start(hud).catch((error: unknown) => hud.showStatus({ state: "failed", reason: reasonOf(error) }));
