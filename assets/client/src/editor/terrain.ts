import type { Vector3 } from "three";
import { aside, button, make, row, section, toggle } from "./dom";
import { Form } from "./form";
import { numberAt, pointerOf, textAt, valueAt, type Fields } from "./json";
import { draftForm } from "./panels";
import { schemaAt } from "./schema";
import { lists } from "./selection";
import type { Workbench } from "./workbench";

/** The field that gives each type of brush its strength. */
const strengths: Partial<Record<string, string>> = {
  raise: "height",
  lower: "depth",
  crater: "depth",
  paint: "material",
};
/** As many as one change may have. A longer stroke is several changes. */
const maxBrushes = 256;

/** The terrain's panel, and its brush and road tools. */
export class TerrainPanel {
  private readonly brush: Fields = { type: "raise", radius: 4, height: 0.5, depth: 0.5, material: "earth" };

  constructor(private readonly bench: Workbench) {}

  render(): HTMLElement[] {
    const { bench } = this;
    const { tool } = bench.god.viewport;
    if (!valueAt(bench.draft.now.world, ["terrain"])) {
      return [
        section(
          "Terrain",
          button("Add a terrain", () => bench.edit("Add a terrain", [{ set: "/terrain", value: {} }])),
        ),
      ];
    }
    const fields = draftForm(bench).record(
      ["terrain"],
      schemaAt(bench.schema, ["terrain"]),
      ["size", "material", "scatter"],
      ["roads", "rivers", "brushes"],
    );
    return [
      section(
        "Tools",
        row(
          toggle("Brush", tool?.name === "brush", () => this.take("brush")),
          toggle("Road", tool?.name === "road", () => this.take("road")),
        ),
        tool?.name === "brush" &&
          make("div", {}, this.brushFields(), aside("Drag on the ground. The right button looks round.")),
        tool?.name === "road" && aside(`Click along the ground: ${tool.points.length} points so far.`),
        tool?.name === "road" && button("Finish the road", () => this.finish(), { disabled: tool.points.length < 2 }),
      ),
      section("Terrain", fields),
    ];
  }

  /** Puts a tool down if it is in hand, or with no name whichever is. */
  take(name?: "brush" | "road"): void {
    const { viewport } = this.bench.god;
    const radius = name === "road" ? 3 : numberAt(this.brush, ["radius"]);
    viewport.tool = name && name !== viewport.tool?.name ? { name, radius, points: [] } : undefined;
    viewport.sketch();
    this.bench.select(undefined);
  }

  /** Makes what has been drawn a step of the draft. */
  finish(): void {
    const { bench, brush } = this;
    const { tool } = bench.god.viewport;
    const centimetres = (point: Vector3) => point.toArray().map((value) => Math.round(value * 100) / 100 + 0);
    const points = tool?.points.splice(0).map(centimetres) ?? [];
    if (tool?.name === "road") {
      this.take();
      void bench.append("road", "Add a road", { points });
    } else if (points.length > 0) {
      const [type, radius] = [textAt(brush, ["type"]), numberAt(brush, ["radius"])];
      const strength = strengths[type];
      // Flattening levels the whole stroke with its start.
      const placed = points.map(([x = 0, y = 0, z = 0]) => [x, type === "flatten" ? (points[0]?.[1] ?? y) : y, z]);
      const values = placed.map((position) => ({
        type,
        position,
        radius,
        ...(strength && { [strength]: brush[strength] }),
      }));
      const edits = values.map((value) => ({ set: pointerOf([...lists.brush, "-"]), value }));
      while (edits.length > 0) bench.edit(`Brush: ${type}`, edits.splice(0, maxBrushes));
    }
  }

  /** The brush in hand has the fields of one in the file, but is the page's own. */
  private brushFields(): HTMLElement {
    const { bench, brush } = this;
    const strength = strengths[textAt(brush, ["type"])];
    const form = new Form({ brush }, [], (_, [edit]) => {
      if (edit && "set" in edit) brush[edit.set.replace("/brush/", "")] = edit.value;
      if (bench.god.viewport.tool) bench.god.viewport.tool.radius = Math.max(0.1, numberAt(brush, ["radius"]));
      bench.god.redraw();
    });
    const apart = ["position", "height", "depth", "material"].filter((name) => name !== strength);
    return form.record(["brush"], schemaAt(bench.schema, [...lists.brush, 0]), undefined, apart);
  }
}
