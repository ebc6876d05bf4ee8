import { aside, button, make, menu, onCommit, row, section, toggle } from "./dom";
import { Form, isWithin } from "./form";
import { listAt, textAt, valueAt, type Path } from "./json";
import { schemaAt } from "./schema";
import { lists, nameOf, pathOf, type Kind, type Selection } from "./selection";
import { stock } from "./stock";
import type { Workbench } from "./workbench";

/** The outline lists no more of each kind. Typing part of a name finds the rest. */
const maxListed = 200;

const kinds = Object.keys(lists) as Kind[];

/** The fields that are shown whether or not the file has them. */
const usual: Record<Kind, string[] | undefined> = {
  object: ["id", "label", "position", "rotation", "material", "color", "prop", "mass"],
  doorway: ["id", "label", "position", "yaw", "size", "reach", "window", "walkThrough", "to"],
  road: undefined,
  river: undefined,
  brush: ["type", "position", "radius"],
};

export function draftForm(bench: Workbench): Form {
  const { world, problems, worlds } = bench.draft.now;
  const idsOf = (kind: Kind) =>
    listAt(world, lists[kind])
      .slice(0, maxListed)
      .map((_, index) => nameOf(world, { kind, index }));
  const suggest = (path: Path): string[] => {
    const [own, route] = [textAt(world, ["id"]), textAt(world, [...path.slice(0, -1), "world"])];
    switch (
      path
        .slice(-2)
        .join(".")
        .replace(/^\d+\./, "")
    ) {
      case "to.world":
        return [own, ...Object.keys(worlds)];
      case "to.doorway":
        return route && route !== own ? (worlds[route] ?? []) : idsOf("doorway");
      case "to.instance":
        return ["next", "1", "2"];
      case "parent":
      case "joint.to":
        return idsOf("object");
      default:
        return [];
    }
  };
  return new Form(world, problems, (label, edits) => bench.edit(label, edits), suggest);
}

/** Lists what the world has, and offers more. */
export class Outline {
  private filter = "";

  constructor(
    private readonly bench: Workbench,
    private readonly chosen: () => void,
  ) {}

  render(): HTMLElement[] {
    const { bench } = this;
    const { god } = bench;
    const model = make("input", { type: "file", accept: ".glb", hidden: true, id: "model-file" });
    model.onchange = () => [...(model.files ?? [])].forEach((file) => god.attempt(() => bench.import(file)));
    const search = make("input", { name: "filter", ariaLabel: "Find", placeholder: "Find", defaultValue: this.filter });
    search.oninput = () => {
      this.filter = search.defaultValue = search.value;
      god.redraw();
    };
    const add = menu("Add", Object.keys(stock), (name) => god.attempt(() => bench.add(name).then(this.chosen)));
    return [
      row(
        add,
        button("Model…", () => model.click(), { title: "Or drop a GLB on the world" }),
        model,
      ),
      search,
      ...kinds.flatMap((kind) => this.entries(kind)),
    ];
  }

  private entries(kind: Kind): HTMLElement[] {
    const { bench } = this;
    const { world, problems } = bench.draft.now;
    const all = listAt(world, lists[kind])
      .map((_, index) => ({ kind, index }))
      .filter((entry) => nameOf(world, entry).toLowerCase().includes(this.filter.toLowerCase()));
    const entry = (selection: Selection) => {
      const isSelected = kind === bench.selection?.kind && selection.index === bench.selection.index;
      const choose = () => {
        bench.select(selection);
        this.chosen();
      };
      const made = toggle(nameOf(world, selection), isSelected, choose);
      made.classList.toggle(
        "troubled",
        problems.some((problem) => isWithin(problem, pathOf(selection))),
      );
      return made;
    };
    const title = kind === "brush" ? "Brushes" : `${kind.charAt(0).toUpperCase()}${kind.slice(1)}s`;
    const more = all.length > maxListed && aside(`and ${all.length - maxListed} more`);
    return all.length === 0
      ? []
      : [section(title, make("div", { className: "entries" }, ...all.slice(0, maxListed).map(entry)), more)];
  }
}

export function selectionPanel(bench: Workbench): HTMLElement[] {
  const [{ selection, god }, { world }] = [bench, bench.draft.now];
  if (!selection)
    return [aside("Click something in the world, or in the list. Drag to look round, and fly with W A S D.")];
  const path = pathOf(selection);
  const point = (_: unknown, index: number) =>
    toggle(String(index + 1), index === (selection.point ?? 0), () => bench.select({ ...selection, point: index }));
  const points = listAt(world, [...path, "points"])
    .slice(0, maxListed)
    .map(point);
  return [
    section(
      nameOf(world, selection),
      row(
        button("Fly there", () => god.attempt(() => bench.visitSelection()), { title: "C" }),
        button("Copy", () => bench.copy(), { title: "Ctrl+D" }),
        button("Delete", () => bench.delete(), { title: "Delete" }),
      ),
      points.length > 0 && row("Point", ...points),
      draftForm(bench).record(path, schemaAt(bench.schema, path), usual[selection.kind]),
    ),
  ];
}

export function worldPanel(bench: Workbench): HTMLElement[] {
  const { draft, god, published } = bench;
  const { world, templates, file, texts, empty } = draft.now;
  const apart = ["format", "objects", "doorways", "terrain", "script"];
  const start = (template: string) => button(template, () => void draft.command("template", { template }));
  const text = make("textarea", { name: "text", ariaLabel: file, spellcheck: false, defaultValue: texts[file] ?? "" });
  onCommit(text, (typed) => bench.edit(`Edit ${file}`, [{ file, text: typed }]));
  const isSound = valueAt(world, ["id"]) !== undefined;
  return [
    ...(isSound ? [section("World", draftForm(bench).record([], bench.schema, ["id", "name", "spawn"], apart))] : []),
    ...(!isSound && !empty ? [section(file, text)] : []),
    section(empty ? "Start from a template" : "Start again from a template", row(...templates.map(start))),
    section(
      "Release",
      row(
        button("Export", () => god.attempt(() => bench.export())),
        button("Publish", () => god.attempt(() => bench.publish())),
      ),
      aside(
        published
          ? "Give this to a region file, among its worlds:"
          : "Export gives a zip for serve --world. Publish stores a release in serve's journal.",
      ),
      published !== "" && make("code", { id: "published" }, published),
    ),
  ];
}

/** Lists every problem. Choosing one selects its entry. */
export function problemList(bench: Workbench, chosen: () => void): HTMLElement[] {
  const { problems, empty } = bench.draft.now;
  return (empty ? [] : problems).map(({ file, line, field, message, warning }) => {
    const kind = kinds.find((other) => field.startsWith(`${lists[other].join(".")}[`));
    const choose = () => {
      if (!kind) return;
      bench.select({ kind, index: Number(/\[(\d+)\]/.exec(field)?.[1]) });
      chosen();
    };
    return button(`${file}:${line} ${field}: ${message}`, choose, {
      className: warning ? "problem warning" : "problem",
    });
  });
}
