import { reasonOf, sleep } from "../net/backoff";
import type { Api, Document, Edit, State } from "./api";

const retryMs = 1000;

/** The page's copy of the draft. It follows the server's, whoever changes that, and sends changes one at a time. */
export class Draft {
  /** Hears of each new document. */
  changed: () => void = () => undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** `complain` hears why something failed, in words for the author, and "" when the server is back. */
  constructor(
    private readonly api: Api,
    public now: Document,
    private readonly complain: (trouble: string) => void,
  ) {}

  async follow(): Promise<never> {
    for (let failing = false; ;) {
      try {
        this.take(await this.api.get<Document>(`document?after=${failing ? 0 : this.now.edition}`));
        if (failing) this.complain("");
        failing = false;
      } catch (error) {
        this.complain(`The draft cannot be read: ${reasonOf(error)}.`);
        failing = true;
        await sleep(retryMs);
      }
    }
  }

  /** `revision` is the one on which a gesture began. It resolves with nothing if the change was refused. */
  edit(label: string, edits: Edit[], revision?: number): Promise<State | undefined> {
    return this.command("edit", { label, edits, ...(revision !== undefined && { revision }) });
  }

  command(name: string, body: object = {}): Promise<State | undefined> {
    return this.send((revision) => this.api.post<State>(name, { revision, ...body }));
  }

  /** Waits for the changes before it, and resolves once the page has the outcome. */
  send<T>(request: (revision: number) => Promise<T>): Promise<T | undefined> {
    const attempt = async () => {
      try {
        const answer = await request(this.now.revision);
        this.complain("");
        return answer;
      } catch (error) {
        this.complain(`That was not done: ${reasonOf(error)}.`);
        return undefined;
      } finally {
        await this.api.get<Document>("document").then(
          (document) => this.take(document),
          () => undefined,
        );
      }
    };
    return (this.queue = this.queue.then(attempt)) as Promise<T | undefined>;
  }

  private take(document: Document): void {
    if (document.edition <= this.now.edition) return;
    this.now = document;
    this.changed();
  }
}
