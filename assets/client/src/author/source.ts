import type { Module } from "./module";

/** Empty in the plain client. In a game's, build.mjs replaces this file. */
export const source: { load?: () => Promise<Module> } = {};
