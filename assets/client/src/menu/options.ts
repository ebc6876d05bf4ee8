// The parts of the menu that are about the player's own page.
import { actionNames, actions, type Action as KeyAction } from "../input/keymap";
import type { Choices, ranges, Settings } from "../settings";
import { entry, heading, note, type Action, type Row, type Situation } from "./rows";

type Switch = "invertLook" | "silent" | "goals" | "chat";

export type Option =
  | ["quality", Choices["quality"]]
  | ["nudge", keyof typeof ranges, 1 | -1]
  | ["switch", Switch]
  | ["mute", traveler: string]
  | ["rebind", KeyAction]
  | ["usualKeys"];

const option = (label: string, choice: Option, pressed?: boolean): Action => ({
  label,
  request: ["option", ...choice],
  ...(pressed !== undefined && { pressed }),
});

const percent = (share: number) => `${Math.round(share * 100)}%`;

export function players({ self, selfName, others, doings, party, choices }: Situation): Row[] {
  const about = (key: string, ...more: string[]) =>
    [...more, doings[key], party.members.some((member) => member.key === key) && "in your party"]
      .filter(Boolean)
      .join(" · ");
  const rest = [...others]
    .sort((a, b) => a.name.localeCompare(b.name) || a.key.localeCompare(b.key))
    .map(({ key, name }) => entry(name, about(key), option("Mute", ["mute", key], choices.muted.includes(key))));
  return [heading(`${others.length + 1} in this room`), entry(selfName, about(self, "You")), ...rest];
}

export function settings({ choices, keys, rebinding }: Situation): Row[] {
  const qualities = (["auto", "high", "low"] as const).map((quality) =>
    option(quality.charAt(0).toUpperCase() + quality.slice(1), ["quality", quality], choices.quality === quality),
  );
  const amount = (title: string, name: keyof typeof ranges, extra: Action) =>
    entry(
      title,
      percent(choices[name]),
      option("Less", ["nudge", name, -1]),
      option("More", ["nudge", name, 1]),
      extra,
    );
  const toggle = (label: string, name: Switch) => option(label, ["switch", name], choices[name]);
  return [
    entry("Picture", "", ...qualities),
    amount("Looking", "sensitivity", toggle("Invert", "invertLook")),
    amount("Volume", "volume", toggle("Off", "silent")),
    entry("Show", "", toggle("Goals", "goals"), toggle("Chat", "chat")),
    heading("Keys"),
    note("Choose one, and press its new key."),
    ...actionNames.map((action) =>
      entry(
        actions[action].title,
        "",
        option(action === rebinding ? "Press a key…" : (keys[action] ?? ""), ["rebind", action]),
      ),
    ),
    entry("All keys", "", option("As usual", ["usualKeys"])),
  ];
}

/** Makes a change, and returns what to say of it. */
export function applyOption(settings: Settings, chosen: Exclude<Option, ["rebind", KeyAction]>): string {
  switch (chosen[0]) {
    case "quality":
      settings.change({ quality: chosen[1] });
      return "";
    case "nudge":
      settings.nudge(chosen[1], chosen[2]);
      return percent(settings.now[chosen[1]]);
    case "switch":
      settings.change({ [chosen[1]]: !settings.now[chosen[1]] });
      return "";
    case "mute":
      settings.switchMute(chosen[1]);
      return "";
    case "usualKeys":
      settings.change({ keys: {} });
      return "The keys are as usual.";
  }
}
