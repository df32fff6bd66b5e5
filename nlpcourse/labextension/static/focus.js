// jupyterlab-slideshow focuses the active cell whenever the notebook is saved or first changed.
// That must not take the focus from an editor or a control inside the cell.

export const isPresenting = () => document.body.dataset.jpDeckMode === "presenting";
// Bypasses the override that `protectFocus` installs.
export const forceFocus = (node, options) => HTMLElement.prototype.focus.call(node, options);

export function protectFocus({ node }, notebook) {
  node.focus = options => {
    const { activeElement } = document;
    const isLeavingEditor = activeElement.closest(".cm-editor") && notebook.mode === "command";
    if (!isPresenting() || isLeavingEditor || !node.contains(activeElement)) forceFocus(node, options);
  };
}
