import { copy } from "../hud/clipboard";
import type { Identity } from "../net/identity";
import { addressOf, invitationIn } from "../net/invitation";
import type { Nodes } from "../net/nodes";
import type { Errand } from "./rows";

/** Does what the menu asks of the page itself. */
export class Errands {
  constructor(
    private readonly identity: Identity,
    private readonly nodes: Nodes,
    private readonly leave: () => void,
  ) {}

  /** It names the node in use, since the one that the page came from may be dead. */
  get invitation(): string {
    return addressOf(this.nodes.current, invitationIn(location.search));
  }

  get guest(): boolean {
    return !this.identity.token && !this.identity.lent;
  }

  /** Resolves with what to tell the player. */
  async run(errand: Errand): Promise<string> {
    switch (errand) {
      case "copyInvitation":
        return (await copy(this.invitation))
          ? "The invitation is copied."
          : "This browser will not copy. Select the address above, and copy it yourself.";
      case "copyRecoveryCode":
        return (await copy(this.identity.credential))
          ? "Your recovery code is copied. Keep it to yourself."
          : "This browser will not copy. The lobby shows your code.";
      case "leave":
        this.leave();
        return "";
    }
  }
}
