// The box's panel, drawn from the pixels that went over its bus.

import { byId } from "../kit/elements.js";

const LIT_RGBA = [236, 249, 255, 255];
const BORDER_DOTS = 3; // of dark glass, kept free around the picture
const canvas = byId("panel");
const glass = canvas.parentElement;
let shownPixels = "";

// `pixels` is base64 for rows of bytes, with the leftmost pixel in the top bit. "" is a dark panel.
export function paint(pixels) {
  if (pixels === shownPixels) return;
  shownPixels = pixels;
  const bytes = atob(pixels);
  const image = new ImageData(canvas.width, canvas.height);
  for (let pixel = 0; pixel < 8 * bytes.length; pixel++) {
    const byte = bytes.charCodeAt(Math.floor(pixel / 8));
    const bit = 0b1000_0000 >> (pixel % 8);
    if (byte & bit) image.data.set(LIT_RGBA, pixel * LIT_RGBA.length);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// An OLED at contrast 0 is dim, not dark, and the eye sees most of the change at the low end.
export function setContrast(contrast) {
  canvas.style.setProperty("--brightness", 0.35 + 0.65 * (contrast / 255) ** 0.2);
}

// Each of the panel's dots is a whole number of the screen's pixels, or the letters would come out uneven.
function fitToWindow({ contentRect }) {
  const screenPixels = contentRect.width * devicePixelRatio;
  const pixelsPerDot = Math.max(1, Math.floor(screenPixels / (canvas.width + BORDER_DOTS)));
  glass.style.setProperty("--dot", `${pixelsPerDot / devicePixelRatio}px`);
  glass.style.setProperty("--gap", `${1 / devicePixelRatio}px`);
  glass.classList.toggle("coarse", pixelsPerDot >= 4); // large enough to show the gaps between dots
}

new ResizeObserver((entries) => fitToWindow(entries[0])).observe(glass.parentElement);
