import type { Labels } from "../input/labels";
import type { Aim } from "../render/skills/aim";
import type { Slot } from "../skills/belt";
import { element, setText, textElement } from "./dom";

/** What stands beside a skill's name: its wait, how far it is aimed, or only its range. */
export function slotText({ skill, chosen, readiness }: Slot, aim: Aim | undefined): string {
  if (readiness < 1) return `${(Math.ceil(skill.cooldown * (1 - readiness) * 10) / 10).toFixed(1)} s`;
  if (!chosen) return `${skill.range} m`;
  if (!aim) return "no ground";
  return aim.short ? "at its limit" : `${Math.round(aim.distance)} of ${skill.range} m`;
}

/** Lists the world's skills, each with the key that chooses it, or casts it once it is chosen. */
export function showSkills(slots: readonly Slot[], aim: Aim | undefined, labels: Labels): void {
  const list = element("skills");
  list.hidden = slots.length === 0;
  while (list.childElementCount > slots.length) list.lastElementChild?.remove();
  slots.forEach((slot, place) => {
    const row = (list.children[place] ?? list.appendChild(newRow())) as HTMLElement;
    const key =
      !slot.chosen && place < 9 && labels.device === "keyboard"
        ? String(place + 1)
        : labels.of(slot.chosen ? "cast" : "skill").join();
    [key, slot.skill.label, slotText(slot, aim)].forEach((text, i) => setText(row.children[i] as HTMLElement, text));
    row.ariaCurrent = String(slot.chosen);
    row.style.setProperty("--readiness", `${Math.round(slot.readiness * 100)}%`);
  });
}

function newRow(): HTMLElement {
  const row = textElement("li", "");
  row.append(...["kbd", "span", "em"].map((tag) => textElement(tag, "")));
  return row;
}
