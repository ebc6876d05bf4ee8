import { copy } from "../hud/clipboard";
import { element, field, setText } from "../hud/dom";
import { bare, type Identity } from "../net/identity";
import { listItem, offerButton } from "./screen";

const codeLength = 26;

/** A recovery code as it was typed, in groups of four, or undefined if it cannot be one. */
export function readCode(typed: string): string | undefined {
  const code = bare(typed);
  return code.length === codeLength && /^[A-Z\d]+$/.test(code) ? code.match(/.{1,4}/g)?.join("-") : undefined;
}

export const notACode = `That is not a recovery code, which has ${codeLength} letters and digits.`;

/** The lobby's part about recovery codes. */
export class Recovery {
  constructor(
    private readonly identity: Identity,
    private readonly use: (code: string) => void,
  ) {
    element("copy-code").addEventListener("click", () => void this.copy());
  }

  /** A code that has no journey is not worth keeping, and is not shown. */
  show(hasJourneys: boolean): void {
    const { credential, formerCodes } = this.identity;
    element("own-code-row").hidden = !hasJourneys;
    field("own-code").value = hasJourneys ? credential : "";
    field("code").value = "";
    setText(element("code-copied"), "");
    const buttons = formerCodes.map(({ code, name }) =>
      offerButton(`Go back to ${name}`, "A code that this window used before", () => this.use(code)),
    );
    element("former-codes").replaceChildren(...buttons.map(listItem));
  }

  private async copy(): Promise<void> {
    const copied = await copy(this.identity.credential);
    setText(element("code-copied"), copied ? "Copied." : "This browser will not copy it for you. It is selected.");
    if (!copied) field("own-code").select();
  }
}
