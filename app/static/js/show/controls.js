// The operator's buttons, and the QR codes with the address that phones can use right now.
import { keep, recall } from "../storage.js";
import { isHandheld } from "./handheld.js";
import { gong, isSoundBlocked, switchSound } from "./sound.js";

const UNATTENDED_MS = 2500;
const ADDRESS_MS = 15_000;
const byId = (id) => document.getElementById(id);
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
let leaving;
let addresses;

function attend() {
  document.body.classList.add("attended");
  clearTimeout(leaving);
  leaving = setTimeout(() => document.body.classList.remove("attended"), UNATTENDED_MS);
}

// Only on localhost or HTTPS; elsewhere the laptop's own settings must keep it awake. A parent's phone may sleep.
const stayAwake = () => isHandheld.matches || navigator.wakeLock?.request("screen").catch(() => {});

async function showAddresses() {
  if (isHandheld.matches || document.hidden) return;
  try {
    const response = await fetch(`${location.pathname}/addresses`, { signal: AbortSignal.timeout?.(ADDRESS_MS) });
    const text = await response.text();
    if (response.ok && text !== addresses) byId("addresses").innerHTML = addresses = text;
  } catch { /* the page already warns of a lost connection */ }
}

// A browser may take sound away again, as after a sleep, so this follows each change.
const askForClick = () => (byId("sound-blocked").hidden = !isSoundBlocked());
const applySound = () => switchSound(isPressed(byId("gong")), askForClick);

function onToggle(button, toggled) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isPressed(button));
    toggled(isPressed(button));
  });
}

export function startControls() {
  const fullScreen = byId("full-screen");
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  onToggle(byId("large-codes"), (isOn) => byId("addresses").toggleAttribute("data-large", isOn));

  byId("gong").setAttribute("aria-pressed", recall("gong") === true);
  onToggle(byId("gong"), (isOn) => {
    keep("gong", isOn);
    applySound();
    gong();
  });
  for (const touch of ["click", "keydown"]) addEventListener(touch, applySound);
  applySound();

  for (const movement of ["pointermove", "pointerdown", "keydown"]) addEventListener(movement, attend);
  for (const renew of [stayAwake, showAddresses]) {
    document.addEventListener("visibilitychange", renew);
    isHandheld.addEventListener("change", renew);
    renew();
  }
  setInterval(showAddresses, ADDRESS_MS);
  attend();
}
