// What JupyterLab asks of a prebuilt extension, written out so that there is nothing to build.
{
  const NAME = "shallownets-present";
  const here = document.currentScript.src;
  const plugin = {
    id: `${NAME}:plugin`,
    autoStart: true,
    async activate(app) {
      const { schema } = await app.serviceManager.settings.fetch(plugin.id);
      const _ = text => schema.properties.words.default[text] ?? text;
      const style = { rel: "stylesheet", href: new URL("present.css", here) };
      document.head.append(Object.assign(document.createElement("link"), style));
      const script = import(new URL("present.js", here));
      app.commands.addCommand("shallownets:present", {
        label: _("Present"),
        caption: _("Run this notebook, and show it as slides"),
        execute: async () => (await script).present(app, app.shell.currentWidget, _),
      });
    },
  };
  (window._JUPYTERLAB ??= {})[NAME] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
