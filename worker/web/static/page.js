// Keyboard shortcuts and the magnifier. Every page works without them.
const MAGNIFICATION = 3;

function press(control) {
  control.focus({ preventScroll: control.type === "checkbox" });
  control.click();
  document.getElementById(control.dataset.then)?.focus();
}

function moveRow(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  rows[Math.max(0, rows.indexOf(document.activeElement) + step)]?.focus();
}

function shortcut(key) {
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control) return () => press(control);
  if (key === "j" || key === "k") return () => moveRow(key === "j" ? 1 : -1);
  if (key === "/") return () => document.querySelector("[name=patient]")?.focus();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=radio], [type=checkbox]), select");
  if (event.key === "Escape") event.target.blur();
  if (typing || event.ctrlKey || event.altKey || event.metaKey || event.repeat) return;
  const action = shortcut(event.key.toLowerCase());
  if (action) {
    event.preventDefault();
    action();
  }
});

// A second press of Enter would record the review twice.
document.querySelector(".grading")?.addEventListener("submit", (event) => {
  event.target.querySelector("button").disabled = true;
});

document.querySelector("[data-back]")?.addEventListener("click", () => history.back());

const picture = document.querySelector(".stage .picture");
if (picture) {
  const whole = picture.getAttribute("viewBox");
  picture.addEventListener("click", (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    const [width, height] = whole.split(" ").slice(2).map((side) => side / MAGNIFICATION);
    const part = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
    picture.setAttribute("viewBox", picture.classList.toggle("magnified") ? part : whole);
  });
}
