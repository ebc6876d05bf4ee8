/** What an address says of where to go. It holds no secret. */
export interface Invitation {
  region?: string;
  /** Like `court:1`. */
  room?: string;
}

/** The options that belong to this browser. They outlast entry, and are not passed on. */
const ownOptions = ["quality", "transport"];

/** The invitation in an address's query, if it has one. */
export function invitationIn(query: string): Invitation | undefined {
  const options = new URLSearchParams(query);
  const [region, room] = [options.get("region"), options.get("room")];
  return region || room ? { ...(region && { region }), ...(room && { room }) } : undefined;
}

/** The invitation to a room, from its id: `route:<region>:<world>:<instance>`. */
export function invitationTo(id: string): Required<Invitation> {
  const [, region = "", ...room] = id.split(":");
  return { region, room: room.join(":") };
}

/** The address of an invitation, or with none of the lobby. It keeps this browser's options from `query`. */
export function addressOf(origin: string, invitation: Invitation = {}, query = ""): string {
  const kept = [...new URLSearchParams(query)].filter(([name]) => ownOptions.includes(name));
  const options = new URLSearchParams([...new URLSearchParams({ ...invitation }), ...kept]).toString();
  return `${origin}/${options && "?"}${options.replaceAll("%3A", ":")}`;
}

/** Puts an invitation, or none, in the address bar. */
export function showInAddress(invitation?: Invitation): void {
  history.replaceState(null, "", addressOf(location.origin, invitation, location.search));
}
