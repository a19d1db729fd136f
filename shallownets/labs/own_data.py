"""The lab of lesson 12. Visitors use it through Voilà, so it reads uploads, never a path."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

import ipywidgets as widgets

from ..classifier import Predictions, training_by_default
from ..datasets import Data, students_csv
from ..plots import report
from ..readers import quoted
from ..translations import N_, _, translated
from . import controls as ui
from . import own_data_html as show
from .canvas import HALF
from .download_button import DownloadButton
from .lab import Lab, Scene
from .upload_button import UPLOAD_MEGABYTES, UploadButton
from .uploads import PhotoUpload, TableUpload, as_file
from .wording import sentences

_MOST_CLASSES = 100
_ACCEPT = ".csv,.tsv,.txt,.data,.dat,.xlsx,.zip"
_LOOK = {"style": {"description_width": "88px"}, "layout": {"width": "auto"}}
_DETECT = (N_("detect"), "")
# Each control has the name of the option that the reader's messages ask for.
_READING: dict[str, list[Any]] = {
    N_("sheet"): [],
    N_("header"): [
        _DETECT,
        (N_("True: the first row holds names"), True),
        (N_("False: it is data"), False),
    ],
    N_("encoding"): [
        _DETECT,
        "utf-8",
        "utf-16",
        "gbk",
        "big5",
        "cp932",
        "cp949",
        "cp1251",
        "cp1252",
    ],
    N_("decimal"): [_DETECT, ("1.5", "."), ("1,5", ",")],
}
_ROLES = [_DETECT, N_("numbers"), N_("categories"), N_("ignore")]
_MODEL_NAMES = N_("logistic regression"), N_("network")


def own_data() -> Lab:
    """Lesson 12: upload a table or a zip of photos, train, and keep or use the model."""
    return UploadLab()


class ResultScene(Scene):
    """Drawn afresh for each result, since the names and the axes all change."""

    def __init__(self) -> None:
        super().__init__(*[(190, HALF)] * 4)

    def draw(self, result: Any) -> None:
        for canvas in self.canvases:
            canvas.figure.clear()
            canvas.figure.set_layout_engine("constrained")
            canvas.invalidate()
        scores, confusion, *costs = (canvas.figure.subplots() for canvas in self.canvases)
        report.scores(result.scores, scores)
        result.plot([*costs, confusion])
        costs[0].legend(loc="lower center", ncols=3, fontsize=8, columnspacing=1)


class UploadLab(Lab):
    """`data`, `result` and `answers` hold the latest work, for use in later cells."""

    def __init__(self) -> None:
        self.data: Data | None = None
        self.result: Any = None
        self.answers: Predictions | None = None
        self._file: tuple[str, bytes | None] = ("students.csv", students_csv().encode())
        self._source: TableUpload | PhotoUpload | None = None
        self._roles: dict[str, str] = {}
        self._replace: dict[str, dict[str, str]] = {}
        self._holding, self._wanted = False, True

        self.label = ui.choice(_("label"), None, [])
        self.positive = widgets.SelectMultiple(description=_("counts as 1"), rows=3, **_LOOK)
        hidden = ui.stops(_("hidden units"), 8, [1, 2, 4, 8, 16, 32])
        self._name, self._preview, self._notes, self._mistakes, self._answers = (
            widgets.HTML() for _part in range(5)
        )
        above = [
            ui.row([UploadButton(_("upload"), _ACCEPT, self.receive), self._name]),
            self._preview,
            ui.grid([self.label, self.positive, hidden], 260),
            self._reading_controls(),
            ui.button(_("train"), self.train, "148px"),
        ]
        self._save_answers = DownloadButton(_("download answers"), self.answers_file)
        uses = [
            DownloadButton(_("download model"), self.model_file),
            UploadButton(_("classify a new file"), _ACCEPT + ",image/*", self.classify),
            self._save_answers,
        ]
        self._with_result = widgets.VBox([ui.row(uses), self._answers, self._mistakes])
        self._read()
        super().__init__(ResultScene, {"hidden": hidden}, above, [self._with_result, self._notes])
        self.label.observe(self._relabelled, "value")
        self.positive.observe(self._moved, "value")

    def _reading_controls(self) -> widgets.Widget:
        self.reading = {name: _menu(_(name), options) for name, options in _READING.items()}
        for control in self.reading.values():
            control.observe(self._reread, "value")
        self.column = ui.choice(_("column"), None, [])
        self.role = _menu(_("read as"), _ROLES)
        self.column.observe(self._show_role, "value")
        self.role.observe(self._set_role, "value")
        self.old, self.new = (
            widgets.Text(description=label, placeholder=hint, **_LOOK)
            for label, hint in [
                (_("replace"), _("a value in this column")),
                (_("with"), _("empty: missing")),
            ]
        )
        apply = ui.button(_("replace"), self.replace, "148px")
        rows = [[*self.reading.values()], [self.column, self.role], [self.old, self.new, apply]]
        for control in [*rows[0], *rows[1], self.old, self.new]:
            control.style.description_width = "104px"  # a translation keeps the option's name too
        self._options = widgets.Accordion([widgets.VBox([ui.grid(row, 240) for row in rows])])
        self._options.set_title(0, _("Reading options: sheet, header, leave out a column …"))
        self._options.selected_index = None
        return self._options

    def train(self) -> None:
        self._wanted = True
        self.refresh()

    def caption(self) -> str:
        chosen = _("file = {file},  label = {label},  counts as 1 = {classes}").format(
            file=self._file[0], label=self.label.label, classes=", ".join(self.positive.value)
        )
        return f"{chosen},  {super().caption()}"

    def receive(self, name: str, content: bytes | None) -> None:
        """Take an uploaded file. There is no content if it was too large to send."""
        self._file, self._roles, self._replace = (name, content), {}, {}
        self._options.selected_index = None
        with self.holding():
            _offer(self.reading["sheet"], [], None)
            for control in self.reading.values():
                control.value = "" if control.options else None
        self._reread()

    def replace(self) -> None:
        """Replace one value in the chosen column. Replacing it with itself undoes that."""
        if self.column.value is not None:
            self._replace.setdefault(self.column.value, {})[self.old.value] = self.new.value
            self.old.value = self.new.value = ""
            self.refresh()

    def model_file(self) -> tuple[str, bytes] | None:
        name = f"{PurePath(self._file[0]).stem}_model.npz"
        return self.result and (name, self.result.best.as_bytes())

    def answers_file(self) -> tuple[str, bytes] | None:
        return ("answers.csv", self.answers.as_csv()) if self.answers else None

    def classify(self, name: str, content: bytes | None) -> None:
        """The reading options were chosen for another file, so they are only a second try."""
        if self.result is None:
            return
        chosen = {each: self.reading[each].value or None for each in ("encoding", "decimal")}
        for options in ({}, chosen):
            try:
                answers = self.result.best.classify(as_file(name, content), quiet=True, **options)
            except ValueError as error:
                headline = _("Cannot classify {file}.").format(file=quoted(name))
                self._show_answers(None, sentences(headline, str(error)))
            else:
                headline = _("Answers for {file}: {count:,}.").format(
                    file=quoted(name), count=len(answers)
                )
                return self._show_answers(answers, headline)

    def _show_answers(self, answers: Predictions | None, headline: str = "") -> None:
        self.answers = answers
        self._answers.value = f'<p style="line-height:21px"><b>{show.text(headline)}</b></p>'
        if answers:
            chance = _("probability of {name}").format(name=answers.classes[1])
            header, rows = (_("example"), _("answer"), chance), answers.rows()[1:11]
            self._answers.value += show.table(header, rows) + show.bullets(answers.notes)
        _reveal([self._save_answers], answers is not None)

    def _reread(self, change: Any = None) -> None:
        if not self._holding:
            self.say(_("Reading…"))
            self._read()
            self.refresh()

    def _relabelled(self, change: Any) -> None:
        if not self._holding:
            self._offer_classes()
            self.refresh()

    def _show_role(self, change: Any = None) -> None:
        with self.holding():
            self.role.value = self._roles.get(self.column.value, "")

    def _set_role(self, change: Any) -> None:
        if not self._holding and self.column.value is not None:
            self._roles[self.column.value] = self.role.value
            self.refresh()

    def _read(self) -> None:
        name, self._source, self._problem = self._file[0], None, ""
        self._name.value = _(
            "File: <b>{file}</b>. Upload a table, or a zip of photo folders, under {size} MB."
        ).format(file=show.text(name), size=UPLOAD_MEGABYTES)
        options = {name: each.value for name, each in self.reading.items() if each.value != ""}
        try:
            file = as_file(*self._file)
            is_zip = name.lower().endswith(".zip")
            self._source = PhotoUpload(file) if is_zip else TableUpload(file, **options)
        except Exception as error:  # whatever went wrong, the old score must go
            self._problem = str(error)
        source = self._source
        labels, columns = (source.labels, source.columns) if source else ([], [])
        with self.holding():
            _offer(
                self.label,
                ui.translated(labels) if isinstance(source, PhotoUpload) else labels,
                self.label.value if self.label.value in labels else self._guess(),
            )
            _offer(self.column, columns, columns[0] if columns else None)
            if source and source.sheets:
                _offer(self.reading["sheet"], sorted(source.sheets), source.sheets[0])
        self._roles = {name: role for name, role in self._roles.items() if name in columns}
        self._replace = {name: pairs for name, pairs in self._replace.items() if name in columns}
        _reveal([self._options], not isinstance(source, PhotoUpload))
        self._show_role()
        self._offer_classes()

    def _guess(self) -> str | None:
        """The last column with two values, or else the last column."""
        if self._source is None:
            return None
        near_the_ends = [*self._source.labels[:-6:-1], *self._source.labels[:2]]
        two_valued = (each for each in near_the_ends if len(self._source.classes(each)) == 2)
        return next(two_valued, near_the_ends[0])

    def _offer_classes(self) -> None:
        classes = self._source.classes(self.label.value) if self._source else []
        classes = classes if len(classes) <= _MOST_CLASSES else []
        with self.holding():
            _offer(self.positive, classes, tuple(classes[-1:]))

    def _statuses(self) -> Iterator[str | None]:
        wanted, self._wanted = self._wanted, False
        self.data = self.result = None
        self._show_answers(None)
        self._show_result(False)
        name = quoted(self._file[0])
        try:
            self.data = self._labelled()
            self._describe()
            if wanted:
                yield from self._train(self.data)
            else:
                several = _("Ctrl-click (⌘ on a Mac) to count several classes as 1.")
                hint = several * (len(self.positive.options) > 2)
                headline = _("Ready to train on {file}.").format(file=name)
                yield f"{headline}\n{sentences(_contents(self.data), hint)}"
        except ValueError as error:
            self._describe()
            if column := getattr(error, "column", None):
                self.column.value = column
            hint = ""
            if any(f"{option}=" in str(error) for option in [*_READING, "numbers"]):
                self._options.selected_index = 0
                hint = _("In this lab, choose that under Reading options above.")
            headline = _("Cannot train on {file} yet.").format(file=name)
            yield f"{headline}\n{sentences(str(error), hint)}"

    def _labelled(self) -> Data:
        if self._source is None:
            raise ValueError(self._problem)
        if not self.positive.options and self._source.classes(self.label.value):
            message = _("That label has over {most} values. Pick another column.")
            raise ValueError(message.format(most=_MOST_CLASSES))
        if self.positive.options and not self.positive.value:
            raise ValueError(_("Choose the class that counts as 1."))
        return self._source.data(self.label.value, self.positive.value, self._roles, self._replace)

    def _describe(self) -> None:
        source = self._source
        self._preview.value = source.preview(self.label.value, self.data) if source else ""
        heading = f"<b>{_('What was read')}</b>"
        self._notes.value = heading + show.bullets(self.data.notes) if self.data else ""

    def _train(self, data: Data) -> Iterator[str | None]:
        work = training_by_default(data, self.settings["hidden"])
        try:
            while True:
                self.say(_("Training… {done}%").format(done=5 * int(20 * next(work))))
                yield None
        except StopIteration as finished:
            self.result = result = finished.value
        assert isinstance(self.scene, ResultScene)
        self.scene.draw(result)
        self._mistakes.value = show.mistakes(result)
        self._show_result(True)
        yield _report(result, self._file[0])

    def _show_result(self, shown: bool) -> None:
        self._page.shows_pictures = shown
        _reveal([self._with_result], shown)


def _contents(data: Data) -> str:
    (features, count), ones = data.X.shape, int(data.Y.sum())
    return _(
        "{count} examples of {features} features: {zeros} {no!r} (y = 0), {ones} {yes!r} (y = 1)."
    ).format(
        count=count,
        features=features,
        zeros=count - ones,
        ones=ones,
        no=data.classes[0],
        yes=data.classes[1],
    )


def _report(result: Any, file: str) -> str:
    score = _("{model}: {accuracy:.1%} on the test part, baseline {baseline:.1%}.").format(
        model=_(result.best.name).capitalize(), accuracy=result.accuracy(), baseline=result.baseline
    )
    sizes = _("From {file}: {train:,} examples to train and {test:,} to test.").format(
        file=quoted(file), train=len(result.train), test=len(result.test)
    )
    verdict, *details = map(translated, (result.verdict, result.outlook, *result.cautions))
    return f"{sentences(score, verdict)}\n{sentences(sizes, *details)}"


def _menu(label: str, options: list[Any]) -> widgets.Widget:
    pairs = [each if isinstance(each, tuple) else (each, each) for each in options]
    return ui.choice(label, "" if pairs else None, [(_(text), value) for text, value in pairs])


def _offer(menu: widgets.Widget, options: Sequence[Any], value: Any) -> None:
    menu.options = options
    menu.value = value


def _reveal(parts: Sequence[widgets.Widget], shown: bool) -> None:
    for each in parts:
        each.layout.display = "" if shown else "none"
