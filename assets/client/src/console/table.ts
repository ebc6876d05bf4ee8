import { element, setText, textElement } from "../hud/dom";

/** Rows beyond these are only counted. */
const maxRows = 200;

export interface Row {
  key: string;
  cells: string[];
  /** Buttons, by their labels. */
  actions?: Record<string, () => void>;
  troubled?: boolean;
}

/** A table that keeps each row's elements, so that a refresh takes away no click, focus or selection. */
export class Table {
  private readonly body: HTMLTableSectionElement;
  private readonly note: HTMLTableCaptionElement;
  private shown = new Map<string, HTMLTableRowElement>();

  constructor(
    id: string,
    headings: string[],
    private readonly whenEmpty: string,
  ) {
    const table = element(id) as HTMLTableElement;
    table
      .createTHead()
      .insertRow()
      .append(...headings.map((heading) => textElement("th", heading)));
    this.body = table.createTBody();
    this.note = table.createCaption();
  }

  show(all: Row[], total = all.length): void {
    const rows = all.slice(0, maxRows);
    const before = this.shown;
    this.shown = new Map(rows.map((row) => [row.key, before.get(row.key) ?? document.createElement("tr")]));
    for (const [key, line] of before) if (!this.shown.has(key)) line.remove();
    [...this.shown.values()].forEach((line, i) => {
      if (this.body.rows[i] !== line) this.body.insertBefore(line, this.body.rows[i] ?? null);
    });
    for (const row of rows) this.fill(row);
    const more = total > rows.length ? `And ${total - rows.length} more: search for them.` : "";
    setText(this.note, total === 0 ? this.whenEmpty : more);
  }

  private fill({ key, cells, actions = {}, troubled = false }: Row): void {
    const line = this.shown.get(key);
    if (!line) return;
    line.classList.toggle("troubled", troubled);
    cells.forEach((text, i) => setText(line.cells[i] ?? line.insertCell(), text));
    const last = line.cells[cells.length] ?? line.insertCell();
    if (last.textContent === Object.keys(actions).join("")) return;
    last.replaceChildren(
      ...Object.entries(actions).map(([label, act]) => Object.assign(textElement("button", label), { onclick: act })),
    );
  }
}
