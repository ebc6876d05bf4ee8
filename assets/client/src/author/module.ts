import type { Client, SignIn } from "wayfare";
import { showFault } from "./faults";
import { source } from "./source";

/** The page does not know the shapes of a game's components and messages. */
export type Shapes = Record<string, unknown>;

export type Start = (client: Client<Shapes, Shapes>) => unknown;

/** What a game's client/main.ts may export. */
export interface Module {
  default?: Start;
  signIn?: SignIn;
}

/** Resolves with nothing if the game has no module, or if that fails, which is shown. */
export async function loadModule(): Promise<Module | undefined> {
  if (!source.load) return undefined;
  // These are how its own timers and listeners fail.
  window.addEventListener("error", ({ message }) => showFault("Uncaught", message));
  window.addEventListener("unhandledrejection", ({ reason }) => showFault("Uncaught", reason));
  try {
    const module = await source.load();
    if (!module.default && !module.signIn) throw new Error("it must export a function as its default");
    return module;
  } catch (error) {
    showFault("client/main.ts", error);
    return undefined;
  }
}
