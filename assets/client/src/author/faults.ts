import { element, textElement } from "../hud/dom";
import { reasonOf } from "../net/backoff";

/** How many are listed. The first are usually the cause of the rest. */
const maxFaults = 8;
const shown = new Set<string>();

/** Shows an error of a game's module once, and gives the console its stack. */
export function showFault(where: string, error: unknown): void {
  const text = `${where}: ${reasonOf(error)}`;
  if (shown.has(text) || shown.size >= maxFaults) return;
  shown.add(text);
  console.error(where, error);
  element("fault-list").append(textElement("li", text));
  element("faults").hidden = false;
  element("faults-close").onclick = () => (element("faults").hidden = true);
}
