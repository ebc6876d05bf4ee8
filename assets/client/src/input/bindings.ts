import type { Control } from "../core/rules";
import type { Hint } from "../hud/words";

/** Works a game's own buttons and axes, from their keys and from its client module. */
export class Bindings {
  private readonly down = new Set<string>();
  private readonly states: { control: Control; forced: number; value: number }[];

  constructor(
    controls: readonly Control[],
    private readonly apply: (control: number, value: number) => void,
  ) {
    this.states = controls.map((control) => ({ control, forced: 0, value: 0 }));
  }

  uses(code: string): boolean {
    return this.states.some(({ control }) => control.keys.some((key) => key.code === code));
  }

  key(code: string, down: boolean): void {
    if (down) this.down.add(code);
    else this.down.delete(code);
    this.update();
  }

  /** Lets go of every key. */
  clear(): void {
    this.down.clear();
    this.update();
  }

  get(name: string): number {
    return this.named(name).value;
  }

  set(name: string, value: number): void {
    if (!Number.isFinite(value)) throw new Error(`The control "${name}" cannot be set to ${value}.`);
    this.named(name).forced = value;
    this.update();
  }

  /** Gives what is held again, as a new connection starts with nothing. */
  repeat(): void {
    this.states.forEach(({ value }, place) => value !== 0 && this.apply(place, value));
  }

  /** `labelOf` names a key on the device in use, or gives nothing if that has none for it. */
  hints(labelOf: (code: string) => string | undefined): Hint[] {
    return this.states
      .map(({ control: { name, keys } }): Hint => [
        [...new Set(keys.flatMap(({ code }) => labelOf(code) ?? []))],
        titleOf(name),
      ])
      .filter(([caps]) => caps.length > 0);
  }

  /** One key for each button and for each way of each axis, for devices that have no keys. */
  pads(): { code: string; name: string }[] {
    return this.states.flatMap(({ control: { name, axis, keys } }) =>
      [-1, 1].flatMap((sign) => {
        const code = keys.find(({ value }) => Math.sign(value) === sign)?.code;
        return code ? { code, name: titleOf(name) + (axis ? (sign < 0 ? " −" : " +") : "") } : [];
      }),
    );
  }

  private named(name: string) {
    const state = this.states.find(({ control }) => control.name === name);
    if (state) return state;
    const names = this.states.map(({ control }) => control.name).join(", ");
    throw new Error(`The rules have no button or axis "${name}". They have: ${names || "none"}.`);
  }

  private update(): void {
    this.states.forEach((state, place) => {
      const { keys, axis } = state.control;
      const sum = keys.reduce((sum, { code, value }) => (this.down.has(code) ? sum + value : sum), state.forced);
      const value = axis ? Math.max(-1, Math.min(sum, 1)) : Number(sum !== 0);
      if (value !== state.value) this.apply(place, (state.value = value));
    });
  }
}

function titleOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}
