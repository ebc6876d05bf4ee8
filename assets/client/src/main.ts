import { Core } from "./core/core";
import { Game } from "./game";
import { element } from "./hud/dom";
import { Hud } from "./hud/hud";
import { reasonOf } from "./net/backoff";
import { browserProfile, Identity } from "./net/identity";
import { Picture } from "./render/picture";

async function start(hud: Hud): Promise<void> {
  if (!isSecureContext) throw new Error("WebTransport needs a secure page. Open this one over https, or on localhost.");
  if (!("WebTransport" in globalThis))
    throw new Error("This browser has no WebTransport. Try a current Chrome, Edge or Firefox.");
  const query = new URLSearchParams(location.search);
  const picture = new Picture(element("world") as HTMLCanvasElement, element("names"), query.get("quality"));
  const [module, identity] = await Promise.all([
    WebAssembly.compileStreaming(fetch("wayfare.wasm")).catch((error: unknown) => {
      throw new Error(`The game could not be loaded: ${reasonOf(error)}`);
    }),
    Identity.claim(browserProfile),
  ]);
  const core = await Core.start(module, query.get("name") ?? "", identity.credential);
  await new Game(core, identity, picture, hud).run();
}

const hud = new Hud();
start(hud).catch((error: unknown) => hud.showStatus({ state: "failed", reason: reasonOf(error) }));
