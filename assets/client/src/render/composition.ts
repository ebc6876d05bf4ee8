import { Vector3, type Box2, type Matrix4, type PerspectiveCamera } from "three";
import type { Room } from "../core/frame";
import { boundsOf } from "./aperture";
import type { Shot } from "./painter";
import type { Passage } from "./passage";
import type { Scenery } from "./scenery";

/** Beyond the nearest of these, windows in view are drawn closed. */
const maxWindows = 4;

/** Another room, seen through a doorway of the one that the lens is in. */
export interface Window {
  passage: Passage;
  /** Where it is on the screen, from -1 to 1. */
  bounds: Box2;
  shot: Shot;
}

/** What a frame shows: the room that the lens is in, and its windows, the furthest first. */
export interface Composition {
  shot: Shot;
  windows: Window[];
}

/** What a frame is seen by: a lens in the coordinates of the traveler's room, which may be `beyond` one of its doorways. */
interface Viewer {
  lens: PerspectiveCamera;
  beyond: Passage | undefined;
}

const local = new Vector3();

/** Works out which rooms a lens sees. `passages` are those of `home`, the traveler's room. */
export function compose(
  home: Room,
  passages: readonly Passage[],
  { lens: homeLens, beyond }: Viewer,
  sceneryOf: (room: Room) => Scenery,
): Composition {
  const room = beyond?.beyond ?? home;
  const lens = beyond ? carried(homeLens, beyond.reverse.transform) : homeLens;
  const distance = (passage: Passage) => passage.toDoorway(lens.position, local).length();
  const windows = (beyond ? [beyond.reverse] : passages)
    .map((passage) => ({ passage, bounds: boundsOf(passage, lens) }))
    .filter(({ bounds }) => !bounds.isEmpty())
    .sort((a, b) => distance(b.passage) - distance(a.passage))
    .slice(-maxWindows)
    .map(({ passage, bounds }) => {
      const { beyond: room, reverse: window } = passage;
      const shot = {
        room,
        scenery: sceneryOf(room),
        lens: carried(lens, window.transform),
        open: [window.near],
        window,
      };
      return { passage, bounds, shot };
    });
  return { shot: { room, scenery: sceneryOf(room), lens, open: windows.map(({ passage }) => passage.near) }, windows };
}

/** The same lens, in another room's coordinates. */
function carried(lens: PerspectiveCamera, transform: Matrix4): PerspectiveCamera {
  const moved = lens.clone();
  moved.applyMatrix4(transform);
  moved.updateMatrixWorld();
  return moved;
}
