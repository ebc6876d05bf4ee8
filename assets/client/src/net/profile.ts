import { ifAllowed, type Profile } from "./identity";

/** How long a tab that has marked a lock has to say that it is still there. It may be busy drawing. */
export const answerMs = 2000;

/** The profile of the browser that this page is in. */
export const browserProfile: Profile = {
  shared: () => localStorage,
  tab: () => sessionStorage,
  lock: (name, waitMs) => ("locks" in navigator ? takeWebLock(name, waitMs) : takeMarkedLock(name)),
};

function takeWebLock(name: string, waitMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const options = waitMs > 0 ? { signal: AbortSignal.timeout(waitMs) } : { ifAvailable: true };
    const hold = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise<never>(() => undefined);
    };
    // Where storage is turned off so are locks, and there is no stored traveler to share.
    navigator.locks.request(name, options, hold).catch((error: unknown) => {
      resolve(error instanceof DOMException && error.name === "SecurityError");
    });
  });
}

/**
 * A lock for pages that are not secure contexts, which have no Web Locks. Its holder leaves a mark in
 * storage. A crash leaves the mark behind, so it counts only if the holder also answers when asked.
 */
async function takeMarkedLock(name: string): Promise<boolean> {
  const mark = `${name}.held`;
  const channel = ifAllowed(() => new BroadcastChannel(mark));
  if (!channel) return true;
  if (ifAllowed(() => localStorage.getItem(mark)) && (await holderAnswers(channel))) {
    channel.close();
    return false;
  }
  channel.onmessage = ({ data }) => {
    if (data === "anyone?") channel.postMessage("here");
  };
  const setMark = () => ifAllowed(() => localStorage.setItem(mark, "yes"));
  setMark();
  addEventListener("pageshow", setMark);
  addEventListener("pagehide", () => ifAllowed(() => localStorage.removeItem(mark)));
  return true;
}

function holderAnswers(channel: BroadcastChannel): Promise<boolean> {
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => {
      if (data === "here") resolve(true);
    };
    channel.postMessage("anyone?");
    setTimeout(() => resolve(false), answerMs);
  });
}
