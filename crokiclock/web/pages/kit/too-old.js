// Says so if the browser can't run the page. Any browser must be able to run this, so it is no module.
// The pages for a television ask for less, with data-for="tv".

(function () {
  var script = document.currentScript;
  var isForTv = script && script.getAttribute("data-for") === "tv";
  var suitsTv = "noModule" in document.createElement("script") && "flat" in [];
  var suitsPhone = suitsTv && "at" in [] && "HTMLDialogElement" in window;
  if (isForTv ? suitsTv : suitsPhone) return;

  var needed = isForTv ? "Chromium 69 or iOS 15" : "Chrome 92, Firefox 98 or iOS 15.4";
  document.addEventListener("DOMContentLoaded", function () {
    var message = document.createElement("p");
    message.className = "lost";
    message.textContent = "This browser is too old for this page. It needs " + needed + ", or anything newer.";
    document.body.insertBefore(message, document.body.firstChild);
  });
})();
