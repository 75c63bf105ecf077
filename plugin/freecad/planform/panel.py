"""The task panel: a prompt, its progress, and the part's doubts."""

from typing import Any

import FreeCAD
import FreeCADGui
from PySide import QtCore, QtGui

from . import client, feature
from .client import Call, PlanformError

POLL_MS = 50


def selected_part() -> Any:
    return next(filter(feature.is_feature, FreeCADGui.Selection.getSelection()), None)


def plain_label() -> Any:
    label = QtGui.QLabel(wordWrap=True)
    label.setTextFormat(QtCore.Qt.PlainText)
    return label


class Panel:
    """Its methods in camel case are FreeCAD's."""

    def __init__(self) -> None:
        self.call: Call | None = None
        self.asked: dict[str, Any] = {}
        self.target: Any = None
        self.form = QtGui.QWidget(windowTitle="Planform")
        self.prompt = QtGui.QPlainTextEdit(
            placeholderText="Describe a part with its sizes, or a change to the selected one"
        )
        self.prompt.setMaximumHeight(120)
        self.generate, self.change, self.cancel, self.dismiss = map(
            QtGui.QPushButton, ("New Part", "Change Selected", "Cancel", "I Have Checked")
        )
        self.bar, self.message, self.doubts = QtGui.QProgressBar(), plain_label(), plain_label()
        self.doubts.setStyleSheet("background: #f8e45c; color: black; padding: 6px")
        layout, buttons = QtGui.QVBoxLayout(self.form), QtGui.QHBoxLayout()
        layout.addWidget(self.prompt)
        layout.addLayout(buttons)
        for button in (self.generate, self.change, self.cancel):
            buttons.addWidget(button)
        for widget in (self.bar, self.message, self.doubts, self.dismiss):
            layout.addWidget(widget)
        self.generate.clicked.connect(lambda: self.ask(None))
        self.change.clicked.connect(lambda: self.ask(selected_part()))
        self.cancel.clicked.connect(self.stop)
        self.dismiss.clicked.connect(lambda: self.begin("dismiss", selected_part()))
        self.timer = QtCore.QTimer(self.form, interval=POLL_MS)
        self.timer.timeout.connect(self.update)
        self.timer.start()
        self.update()

    def ask(self, target: Any) -> None:
        self.begin("generate", target, prompt=self.prompt.toPlainText())

    def begin(self, method: str, target: Any, **params: Any) -> None:
        self.target, self.asked = target, feature.state(target) if target else {}
        try:
            self.call = client.begin(method, **self.asked, **params)
        except PlanformError as error:
            self.message.setText(str(error))
        self.update()

    def stop(self) -> None:
        if self.call:
            client.cancel(self.call)
            self.message.setText("Cancelled.")
        self.call = None

    def finish(self, call: Call) -> None:
        part = call.result()
        if self.target and feature.state(self.target) != self.asked:
            raise PlanformError("The part was edited meanwhile, so it is left as it is. Ask again.")
        document = self.target.Document if self.target else FreeCAD.ActiveDocument or FreeCAD.newDocument()
        target = feature.apply(document, self.target, part)
        FreeCADGui.Selection.clearSelection()
        FreeCADGui.Selection.addSelection(target)
        if not self.target:
            FreeCADGui.SendMsgToActiveView("ViewFit")
        if not part["doubts"]:
            self.prompt.clear()

    def update(self) -> None:
        if self.call and self.call.done():
            call, self.call = self.call, None
            self.message.clear()
            try:
                self.finish(call)
            except (PlanformError, ReferenceError) as error:  # The second: the part has been deleted.
                self.message.setText(str(error))
        if self.call:
            self.message.setText(self.call.progress.get("message", "Planning"))
            self.bar.setMaximum(100 * ("fraction" in self.call.progress))
            self.bar.setValue(int(100 * self.call.progress.get("fraction", 0)))
        part, ready = selected_part(), not self.call and bool(self.prompt.toPlainText().strip())
        doubts = part.Doubts if part else []
        self.doubts.setText("\n".join(["Check this part before you make it:", *doubts]))
        self.generate.setEnabled(ready)
        self.change.setEnabled(ready and part is not None)
        for widget, shown in (
            (self.cancel, self.call),
            (self.bar, self.call),
            (self.doubts, doubts),
            (self.dismiss, doubts and not self.call),
        ):
            widget.setVisible(bool(shown))

    def getStandardButtons(self) -> Any:
        close = QtGui.QDialogButtonBox.Close
        return getattr(close, "value", None) or int(close)

    def isAllowedAlterDocument(self) -> bool:
        return True

    def reject(self) -> None:
        self.stop()
        self.timer.stop()
        FreeCADGui.Control.closeDialog()
