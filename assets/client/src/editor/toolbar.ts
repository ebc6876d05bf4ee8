import { button, make, row, toggle } from "./dom";
import type { Mode } from "./gizmo";
import type { Workbench } from "./workbench";

const modes: [Mode, name: string, key: string][] = [
  ["translate", "Move", "G"],
  ["rotate", "Turn", "R"],
  ["scale", "Scale", "T"],
];
const snaps = [0, 0.05, 0.25, 1];

export function toolbar(bench: Workbench): HTMLElement[] {
  const { draft, gizmo } = bench;
  const { file, unsaved, applied, undo, redo, problems, empty } = draft.now;
  const broken = problems.some(({ warning }) => !warning);
  const command = (text: string, name: string, properties: Partial<HTMLButtonElement>) =>
    button(text, () => void draft.command(name), properties);
  const steps = snaps.map((step) =>
    make("option", { value: String(step), selected: step === gizmo.snap }, step ? `Snap ${step} m` : "No snap"),
  );
  const snap = make("select", { ariaLabel: "Snap" }, ...steps);
  snap.onchange = () => {
    gizmo.snap = Number(snap.value);
    snap.blur();
  };
  const standing = empty
    ? "new"
    : [unsaved ? "unsaved" : "saved", broken ? "has problems" : applied ? "applied" : "not applied"].join(", ");
  return [
    make("p", { id: "standing" }, make("strong", {}, file), ` ${standing}`),
    row(...modes.map(([mode, name, key]) => toggle(name, mode === gizmo.mode, () => setMode(bench, mode), key)), snap),
    row(
      command("Undo", "undo", { disabled: !undo, title: `Ctrl+Z: ${undo}` }),
      command("Redo", "redo", { disabled: !redo, title: `Ctrl+Y: ${redo}` }),
    ),
    row(
      toggle("Preview", bench.previewing, () => bench.switchPreview(), "Only you see the draft, until it is applied"),
      // Neither is disabled while there seems nothing to do, since a field that is being typed in may be about to change that.
      command("Apply", "apply", {
        className: applied || broken ? "" : "due",
        title: "Ctrl+Enter: everyone in the playtest gets the draft",
      }),
      command("Save", "save", { title: "Ctrl+S: writes the file, and applies it" }),
    ),
  ];
}

function setMode(bench: Workbench, mode: Mode): void {
  bench.gizmo.mode = mode;
  bench.god.redraw();
}

/** What a key does, with Ctrl or Command or without. */
export function shortcutFor(
  bench: Workbench,
  { code, key, ctrlKey, metaKey, shiftKey }: KeyboardEvent,
): (() => unknown) | undefined {
  const command = (name: string) => () => bench.draft.command(name);
  const withControl: Partial<Record<string, () => unknown>> = {
    z: command(shiftKey ? "redo" : "undo"),
    y: command("redo"),
    s: command("save"),
    enter: command("apply"),
    d: () => bench.copy(),
  };
  const plain: Partial<Record<string, () => unknown>> = {
    ...Object.fromEntries(modes.map(([mode, , letter]) => [`Key${letter}`, () => setMode(bench, mode)])),
    KeyC: () => bench.god.attempt(() => bench.visitSelection()),
    Delete: () => bench.delete(),
    Backspace: () => bench.delete(),
  };
  return ctrlKey || metaKey ? withControl[key.toLowerCase()] : plain[code];
}
