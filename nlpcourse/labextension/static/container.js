// JupyterLab loads an extension as a module federation container: an object with `init` and `get`.
// Implementing those two lets the extension be plain ES modules, with no build step.
(() => {
  const scriptUrl = document.currentScript.src;
  let sharedScope;

  (window._JUPYTERLAB ??= {}).nlpcourse = {
    init(scope) {
      sharedScope = scope;
    },
    async get(path) {
      const [sharedModule] = Object.values(sharedScope["@jupyterlab/notebook"]);
      const notebookModule = (await sharedModule.get())();
      const { createPlugin } = await import(new URL(path, scriptUrl));
      return () => ({ __esModule: true, default: createPlugin(notebookModule) });
    },
  };
})();
