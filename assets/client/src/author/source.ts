import type { Extension } from "./extension";
import type { Module } from "./module";

/** Empty in the plain client, which is so spared all that runs a module. In a game's, build.mjs replaces this file. */
export const source: { load?: () => Promise<Module>; Extension?: typeof Extension } = {};
