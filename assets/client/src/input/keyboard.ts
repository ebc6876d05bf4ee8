import type { Axes } from "./axes";
import type { Bindings } from "./bindings";
import type { Commands } from "./commands";
import { isForTheGame, onKeysLost, takesKeys } from "./focus";
import type { Keymap } from "./keymap";

/** Listens to a game's own keys, and to the built-in ones that it has left alone. */
export function listenToKeyboard(axes: Axes, bindings: Bindings, keymap: Keymap, commands: Commands): void {
  // A phone's own keyboard types into fields.
  const isTyping = ({ target }: Event) => target instanceof HTMLInputElement;
  window.addEventListener("keydown", (event) => isTyping(event) || commands.touched("keyboard"), { capture: true });
  listenToOwnKeys(bindings, axes);
  listenToBuiltInKeys(axes, keymap, commands);
}

/** When a key moved. That is before the page hears of it, if it was drawing. */
function momentOf(event: Event): number {
  return Math.min(event.timeStamp, performance.now());
}

/** A game's keys are heard first, and lose any built-in meaning. */
function listenToOwnKeys(bindings: Bindings, axes: Axes): void {
  const press = (event: KeyboardEvent) => {
    // macOS reports no releases while Command is down.
    if (event.metaKey) bindings.clear();
    const chord = (event.ctrlKey || event.altKey) && !/^(Control|Alt)/.test(event.code);
    if (chord || event.metaKey || takesKeys(event.target) || !bindings.uses(event.code)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    axes.advance(momentOf(event));
    bindings.key(event.code, true);
  };
  window.addEventListener("keydown", press, { capture: true });
  window.addEventListener("keyup", (event) => {
    if (!bindings.uses(event.code)) return;
    axes.advance(momentOf(event));
    bindings.key(event.code, false);
  });
  onKeysLost(() => bindings.clear());
}

function listenToBuiltInKeys(axes: Axes, keymap: Keymap, commands: Commands): void {
  window.addEventListener("keydown", (event) => {
    // macOS reports no releases while Command is down.
    if (event.metaKey) axes.clear(momentOf(event));
    const [action, digit] = [keymap.actionOf(event.code), /^Digit([1-9])$/.exec(event.code)?.[1]];
    if (event.defaultPrevented || !isForTheGame(event) || !(action ?? digit)) return;
    event.preventDefault();
    if (event.repeat) return;
    axes.press(event.code, momentOf(event));
    axes.advance(momentOf(event));
    if (action) commands.act(action);
    else commands.choose(Number(digit) - 1);
  });
  window.addEventListener("keyup", (event) => axes.release(event.code, momentOf(event)));
  onKeysLost(() => axes.clear(performance.now()));
}
