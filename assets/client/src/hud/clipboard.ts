/** Copies text, and reports whether it could. Call it from a click or a key press. */
export async function copy(text: string): Promise<boolean> {
  if (!("clipboard" in navigator)) return copySelection(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copySelection(text),
  );
}

/** The only way on a page that is not a secure context. */
function copySelection(text: string): boolean {
  const focused = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "unseen",
  });
  // Nothing outside a modal dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- What replaces it needs a secure context.
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
