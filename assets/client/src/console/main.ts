import "uplot/dist/uPlot.min.css";
import "./console.css";
import { element, field, setText } from "../hud/dom";
import { reasonOf, sleep } from "../net/backoff";
import { Api, isWrongToken, type Overview } from "./api";
import { Dashboard } from "./dashboard";

const refreshMs = 1000;
/** Listing players reads the journal, so it is done on fewer refreshes. */
const playersEvery = 3;
/** The token is this tab's alone, and goes when it closes. */
const tokenKey = "wayfare.operator";

function say(text: string, troubled = false): void {
  setText(element("notice"), text);
  element("notice").classList.toggle("troubled", troubled);
}

function complain(what: string, error: unknown): void {
  say(`${what} failed: ${isWrongToken(error) ? "that is not the operator's token" : reasonOf(error)}`, true);
}

function signOut(): void {
  sessionStorage.removeItem(tokenKey);
  location.reload();
}

async function signIn(token: string): Promise<void> {
  const api = new Api(token);
  await api.get<Overview>("overview");
  sessionStorage.setItem(tokenKey, token);
  say("");
  for (const part of document.querySelectorAll<HTMLElement>("#sign-in, #sign-out, #god-mode, main"))
    part.hidden = !part.hidden;
  const dashboard = new Dashboard(
    api,
    (what, work) => void work().then(say, (error: unknown) => complain(what, error)),
  );
  for (let round = 0, failing = false; ; round++) {
    try {
      await dashboard.show(await api.get<Overview>("overview"));
      // The journal may be away, which must not hold up the rest.
      if (round % playersEvery === 0)
        dashboard.showPlayers().catch((error: unknown) => complain("Listing players", error));
      if (failing) say("");
      failing = false;
    } catch (error) {
      if (isWrongToken(error)) signOut();
      complain("Refreshing", error);
      failing = true;
    }
    await sleep(refreshMs);
  }
}

function trySignIn(token: string): void {
  const form = element("sign-in");
  form.inert = true;
  signIn(token).catch((error: unknown) => {
    form.inert = false;
    complain("Signing in", error);
  });
}

element("sign-out").onclick = signOut;
element("sign-in").onsubmit = (event) => {
  event.preventDefault();
  trySignIn(field("token").value.trim());
};
const kept = sessionStorage.getItem(tokenKey);
if (kept) trySignIn(kept);
