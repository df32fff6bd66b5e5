// Snapshots of a cell's outputs. The two constants match those in nlpcourse/save_hook.py.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const HAS_STILL = "nlpcourse-still";

const isLiveExplorer = output => output.metadata?.[HAS_STILL] && WIDGET_VIEW in output.data;

export const hasLiveExplorer = ({ model }) => model.outputs.toJSON().some(isLiveExplorer);

export function takeSnapshot({ model }) {
  const outputs = model.outputs.toJSON();
  for (const output of outputs.filter(isLiveExplorer)) delete output.data[WIDGET_VIEW];
  return { outputs, isTrusted: model.trusted };
}

export function restoreSnapshot({ model }, { outputs, isTrusted }) {
  model.clearExecution();
  model.trusted = isTrusted; // running a cell trusts it, but these outputs came from the file
  model.outputs.fromJSON(outputs);
}
