import { Mesh, MeshBasicMaterial, TorusGeometry } from "three";
import type { Client, SignIn } from "wayfare";
import "./look.css";

interface Components {
  meter: { presses: number; lean: number };
  tally: { rings: number };
}

interface Messages {
  chat: { numbers: number[] };
}

export const signIn: SignIn = () => "pass-ada";

export default function (game: Client<Components, Messages>): void {
  const readout = Object.assign(document.createElement("p"), { id: "readout", className: "plate" });
  game.hud.element.append(readout);
  let echo = "";

  game.onThing(({ kind, object }, present) => {
    if (!present || kind !== "traveler") return;
    const hoop = new Mesh(new TorusGeometry(0.6, 0.15), new MeshBasicMaterial({ color: 0xff00ff, toneMapped: false }));
    object.add(hoop.translateY(1.2));
  });
  game.onRoom(() => game.send("chat", { numbers: [1, 2, 3] }));
  game.onRoom(() => game.send("chat", { numbers: [1, 2, 3, 4, 5] }));
  game.onMessage("chat", ({ numbers }) => (echo = numbers.join("")));
  game.play("bell", { loop: true, volume: 0.1 });
  game.onFrame(() => {
    const [dancer, lean] = [game.things.find(({ kind }) => kind === "object"), game.input.get("lean")];
    if (dancer && lean < 0) dancer.gaze = { yaw: Math.PI / 4 };
    if (dancer && lean > 0 && !dancer.clip) {
      dancer.clip = "Aside";
      game.play("coin", { at: dancer.position });
    }
  });
  game.onFrame(() => {
    const [meter, tally] = [game.self?.get("meter"), game.room?.get("tally")];
    readout.textContent = `${game.room?.name ?? ""} echo ${echo} presses ${meter?.presses ?? 0} lean ${meter?.lean ?? 0} rings ${tally?.rings ?? 0}`;
  });
}
