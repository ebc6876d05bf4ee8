import type { Note } from "./api";
import { aside, button, make, onCommit, section } from "./dom";
import { isWithin } from "./form";
import { isFields, textAt, valueAt } from "./json";
import type { Workbench } from "./workbench";

/** How often the notes are read, while they are in view. */
const notesMs = 1000;

const starter = `-- Runs on the server, once for each room. Apply reloads it, and keeps its state.
function on.join(who)
  show.notice("Welcome, " .. world.name(who) .. "!")
end
`;

/** The world's Lua, with its errors and what it has logged. */
export class ScriptPanel {
  private notes: Note[] = [];
  private readonly log = make("ol", { id: "notes", role: "log" });

  constructor(private readonly bench: Workbench) {
    setInterval(() => this.log.checkVisibility() && this.readNotes(), notesMs);
  }

  render(): HTMLElement[] {
    const { bench } = this;
    const { world, playtest } = bench.draft.now;
    const [script, generators] = [textAt(world, ["script"]), valueAt(world, ["generators"])];
    const file = `${playtest}.lua`;
    const begin = () => {
      const kept = bench.draft.now.texts[file] === undefined ? [{ file, text: starter }] : [];
      bench.edit("Add a script", [{ set: "/script", value: file }, ...kept]);
    };
    const names = Object.keys(isFields(generators) ? generators : {});
    return [
      script ? this.source(["script"]) : section("Script", button("Add a script", begin)),
      ...names.map((name) => this.source(["generators", name])),
      section("Errors and notes", this.notes.length === 0 && aside("No script has said anything."), this.log),
    ];
  }

  private source(path: string[]): HTMLElement {
    const { bench } = this;
    const { world, texts, problems } = bench.draft.now;
    const file = textAt(world, path).replaceAll("\\", "/").replace(/^\.\//, "");
    const before = texts[file] ?? "";
    // A text area has only one kind of line end.
    const text = make("textarea", {
      name: file,
      ariaLabel: file,
      spellcheck: false,
      defaultValue: before.replaceAll("\r\n", "\n"),
    });
    onCommit(text, (typed) =>
      bench.edit(`Edit ${file}`, [{ file, text: before.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed }]),
    );
    const faults = problems.filter((problem) => isWithin(problem, path));
    return section(file, text, ...faults.map(({ message }) => make("p", { className: "problem" }, message)));
  }

  private readNotes(): void {
    const { god } = this.bench;
    god.attempt(async () => {
      const { notes } = await god.api.get<{ notes: Note[] }>("notes");
      if (notes.at(-1)?.number === this.notes.at(-1)?.number) return;
      this.notes = notes;
      const line = ({ room, kind, text }: Note) =>
        make("li", { className: { error: "problem", note: "problem warning", print: "" }[kind] }, `${room} ${text}`);
      this.log.replaceChildren(...notes.map(line).reverse());
      god.redraw();
    });
  }
}
