// The way to a game's declarations. netcode/browser/rules.go has the other side.

/** A button or an axis, with the value that each of its keys gives it. */
export interface Control {
  name: string;
  axis: boolean;
  keys: readonly { code: string; value: number }[];
}

/** Go cannot throw. */
export interface Outcome {
  value?: unknown;
  error?: string;
}

export interface Rules {
  readonly controls: readonly Control[];
  /** Takes a place among the controls. */
  set(control: number, value: number): void;
  aim(x: number, y: number, z: number): void;
  read(component: string, thing: string): Outcome;
  /** The value must be plain data. */
  send(message: string, value: unknown): Outcome;
}

export function valueOf({ value, error }: Outcome): unknown {
  if (error !== undefined) throw new Error(error);
  return value ?? undefined;
}
