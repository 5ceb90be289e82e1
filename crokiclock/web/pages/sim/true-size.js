// Shows the panel as large as the real one. A browser's millimetre is true on few screens, so the user
// can match a ruler to a bank card, and the browser remembers the scale.

import { byId } from "../kit/elements.js";

const toggle = byId("true-size");
const scale = byId("scale");

function applyScale() {
  document.body.style.setProperty("--mm", `${scale.value}mm`);
}

toggle.addEventListener("click", () => {
  const isOn = document.body.classList.toggle("true-size");
  toggle.setAttribute("aria-pressed", String(isOn));
  byId("calibration").hidden = !isOn;
  if (isOn) scale.value = localStorage.getItem("scale") ?? 1;
  applyScale();
});

scale.addEventListener("input", () => {
  applyScale();
  localStorage.setItem("scale", scale.value);
});
