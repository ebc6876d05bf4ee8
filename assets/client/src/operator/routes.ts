/** The server's answer to a request that it did not carry out. */
export class Rejection extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The JSON routes below one path that need a token: the console's, or the editor's. */
export class Routes {
  constructor(
    private readonly base: string,
    private readonly token: string,
  ) {}

  async get<T>(path: string, signal?: AbortSignal): Promise<T> {
    return (await (await this.request(path, { signal })).json()) as T;
  }

  /** A blob goes as it is, and anything else as JSON. */
  async post<T>(path: string, body: object = {}): Promise<T> {
    const response = await this.request(path, {
      method: "POST",
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    return (await response.json()) as T;
  }

  async request(path: string, options: RequestInit = {}): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const response = await fetch(this.base + path, { ...options, headers }).catch(() => {
      throw new Error("the server does not answer");
    });
    if (response.ok) return response;
    const failure = (await response.json().catch(() => ({}))) as { error?: string };
    throw new Rejection(failure.error ?? `the server answered ${response.status}`, response.status);
  }
}
