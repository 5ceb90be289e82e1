// Keeps the screen on while the page is in sight. Browsers offer this only over HTTPS or on localhost.

export function keepScreenOn() {
  let lock = null;

  async function ask() {
    const isHeld = lock && !lock.released;
    if (isHeld || document.hidden || !navigator.wakeLock) return;
    // eslint-disable-next-line compat/compat -- only where it is offered
    lock = await navigator.wakeLock.request("screen").catch(() => null); // as on a low battery
  }

  document.addEventListener("visibilitychange", ask); // going out of sight gives the lock up
  addEventListener("click", ask); // some browsers wait for a touch
  ask();
}
