/** Shows how much of a download has come, in each of the page's progress bars. It leaves the response unread. */
export async function showProgress(response: Response): Promise<void> {
  const total = Number(response.headers.get("Wayfare-Decoded-Length") ?? response.headers.get("Content-Length"));
  const bars = document.querySelectorAll("progress");
  const reader = total > 0 ? response.clone().body?.getReader() : undefined;
  for (let loaded = 0; reader;) {
    const { value, done } = await reader.read();
    if (done) return;
    loaded += value.length;
    for (const bar of bars) bar.value = loaded / total;
  }
}

export function hideProgress(): void {
  for (const bar of document.querySelectorAll("progress")) bar.hidden = true;
}
