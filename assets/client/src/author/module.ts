import type { Client, SignIn } from "wayfare";
import type { Extension, Page } from "./extension";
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

/** Starts a module in a page. */
export type Extend = (page: Page) => Extension;

/** Resolves with neither if the game has no module, or if that fails, which is shown. */
export async function loadModule(): Promise<{ extend?: Extend; signIn?: SignIn }> {
  const { load, Extension } = source;
  if (!load || !Extension) return {};
  // These are how its own timers and listeners fail.
  window.addEventListener("error", ({ message }) => showFault("Uncaught", message));
  window.addEventListener("unhandledrejection", ({ reason }) => showFault("Uncaught", reason));
  try {
    const { default: start, signIn } = await load();
    if (!start && !signIn) throw new Error("it must export a function as its default");
    return { extend: start && ((page) => new Extension(page, start)), signIn };
  } catch (error) {
    showFault("client/main.ts", error);
    return {};
  }
}
