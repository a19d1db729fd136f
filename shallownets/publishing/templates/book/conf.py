"""Sphinx's settings for `shallownets site`."""

from typing import Any

from shallownets import translations
from shallownets.translations import N_

project = html_title = "shallownets"
extensions = ["myst_nb", "shallownets.publishing.book_math"]
language = {"zh": "zh_CN"}.get(translations.language(), translations.language())
templates_path = ["_templates"]

nb_execution_mode = "off"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
myst_dmath_double_inline = True
mathjax_path = "mathjax.js"
mathjax3_config = {"options": {"enableMenu": False}}

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["book.css"]
html_js_files = ["book.js"]
html_additional_pages = {"search": "search.html"}
html_copy_source = html_show_copyright = html_use_index = False
pygments_style = "default"

# Furo has no translations, so its words come from the course's catalogue.
_THEME_WORDS = N_("Skip to content"), N_("On this page"), N_("Previous"), N_("Next"), N_("Home")


def setup(app: Any) -> None:
    def translate(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
        context["gettext"] = translations._

    app.connect("html-page-context", translate)
    # book_search.py writes the index, so Sphinx need not.
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
