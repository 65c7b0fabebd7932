// Opens and closes the pad's dialogs. Safari has no <dialog> before 15.4, so there this acts as one.

const isNative = "HTMLDialogElement" in window;
const backdrop = Object.assign(document.createElement("div"), { className: "pad-backdrop" });
const shown = () => document.querySelector("dialog[open]");
let opener;

const focusOn = (dialog) => dialog.querySelector("input:enabled, button:enabled, summary").focus();

export function showDialog(dialog) {
  // past-floor: only a browser with dialogs of its own gets here.
  if (isNative) return dialog.showModal();
  if (!shown()) opener = document.activeElement;
  dialog.setAttribute("open", "");
  dialog.before(backdrop);
  focusOn(dialog);
}

function closeDialog(dialog) {
  if (!dialog?.hasAttribute("open")) return;
  dialog.removeAttribute("open");
  if (shown()) return;
  backdrop.remove();
  opener?.focus();
}

if (!isNative) {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.setAttribute("role", "dialog");
    dialog.setAttribute("aria-modal", "true");
    // past-floor: this supplies it.
    dialog.close = () => closeDialog(dialog);
    dialog.querySelector("form[method=dialog]")?.addEventListener("submit", (event) => {
      event.preventDefault();
      closeDialog(dialog);
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeDialog(shown());
  });
  document.addEventListener("focusin", (event) => {
    if (shown() && !event.target.closest("dialog")) focusOn(shown());
  });
}
