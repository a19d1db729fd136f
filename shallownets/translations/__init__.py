"""The course in the reader's language. docs/authoring.md describes the catalogues."""

from .catalogues import ENGLISH, languages
from .jupyterlab import jupyterlab_settings
from .messages import N_, VARIABLE, _, language, language_of, ngettext, using
from .pages import cell_anchors, heading, translate_page
from .phrases import listing, phrase, plural_phrase, refusal, translated
