import type { Client } from "wayfare";
import type { Mixer } from "../sound/mixer";
import { gameSounds } from "../sound/voices";

/** A game's module's way to make sound. */
export function playOf(mixer: Pick<Mixer, "play">): Client["play"] {
  return (sound, options) => {
    if (!gameSounds.includes(sound) && !/[./]/.test(sound)) {
      throw new Error(`There is no sound "${sound}". Give a file's address, or one of: ${gameSounds.join(", ")}.`);
    }
    const playing = mixer.play(sound, options);
    return { stop: () => playing.stop(), set: (changes) => void Object.assign(playing.manner, changes) };
  };
}
