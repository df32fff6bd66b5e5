// A banner: one message and an optional button, between a cell's source and its outputs.

const banners = new WeakMap();

// `reason` identifies the message in any language. `action` is called on a click of the button.
export async function showBanner(cell, { reason, text, label, action, isDisconnected = false }) {
  removeBanner(cell);
  const banner = document.createElement("div");
  banner.className = "nlpcourse-banner";
  banner.classList.toggle("nlpcourse-disconnected", isDisconnected);
  banner.dataset.reason = reason;
  banner.role = "alert";
  banner.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (action) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.className = "jp-mod-styled jp-mod-accept";
    button.onclick = action;
    // JupyterLab would otherwise handle Enter and Space as shortcuts.
    button.dataset.lmSuppressShortcuts = "true";
    banner.append(button);
  }
  banners.set(cell, banner);
  await cell.ready; // a cell outside the viewport has no DOM yet
  if (banners.get(cell) === banner) cell.node.querySelector(".jp-Cell-outputWrapper").before(banner);
}

export function removeBanner(cell) {
  banners.get(cell)?.remove();
  banners.delete(cell);
}
