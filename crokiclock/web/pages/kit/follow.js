// Follows one of the box's event streams for good. A pulled plug closes nothing, so silence counts as
// loss; and EventSource gives up after a refusal, so reconnecting is done here.
// A tab that is out of sight hangs up: a browser allows a host six connections, and old tabs would take all.

const SILENCE_MS = 6000; // three of the box's heartbeats
const RETRY_MS = 1000;

export function follow(path, onMessage, onLost, staysOutOfSight = () => false) {
  let source = null;
  let timer = null; // waits either for silence or for the next try

  function setTimer(action, delayMs) {
    clearTimeout(timer);
    timer = setTimeout(action, delayMs);
  }

  function hangUp() {
    if (source) source.close();
    clearTimeout(timer);
  }

  function lose() {
    hangUp();
    onLost();
    setTimer(connect, RETRY_MS);
  }

  function connect() {
    hangUp();
    if (document.hidden && !staysOutOfSight()) return;
    source = new EventSource(path);
    source.onerror = lose;
    source.onmessage = (event) => {
      setTimer(lose, SILENCE_MS);
      onMessage(JSON.parse(event.data));
    };
    setTimer(lose, SILENCE_MS);
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
