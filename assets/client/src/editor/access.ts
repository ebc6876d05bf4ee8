// All of the editor that every player downloads.

/** These are this tab's alone. The operator's is left by the console. */
const keys = { editor: "wayfare.editor", operator: "wayfare.operator" };

/** What opens god mode. `fresh` says that the tab has just come by the address that `wayfare edit` prints. */
export interface Access {
  token: string;
  fresh: boolean;
}

/** Takes the token out of the address, which the player may pass on as an invitation. */
export function claimAccess(): Access | undefined {
  const given = new URLSearchParams(location.hash.slice(1)).get("edit");
  if (given) history.replaceState(null, "", location.pathname + location.search);
  try {
    if (given) sessionStorage.setItem(keys.editor, given);
    const token = given ?? sessionStorage.getItem(keys.editor) ?? sessionStorage.getItem(keys.operator);
    return token ? { token, fresh: given !== null } : undefined;
  } catch {
    // Storage may be turned off.
    return given ? { token: given, fresh: true } : undefined;
  }
}
