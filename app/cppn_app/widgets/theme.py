"""A neutral dark look, so that nothing tints the pictures or competes with them."""

from importlib import resources

from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

GROUND = QColor("#151515")
PANEL = QColor("#1e1e1e")
RAISED = QColor("#303030")
LINE = QColor("#4a4a4a")
DIM = QColor("#9a9a9a")
TEXT = QColor("#e2e2e2")
BRIGHT = QColor("#ffffff")
GOLD = QColor("#ffcf5a")
POSITIVE = QColor("#ff9d5c")
NEGATIVE = QColor("#5cb0ff")

_STYLE = f"""
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 5px 3px; }}
QToolButton:hover, QToolButton:checked {{ background: {RAISED.name()}; }}
QToolButton:checked, QToolButton[outlined=true] {{ border-color: {LINE.name()}; }}
QToolButton[outlined=true] {{ padding: 3px; }}
QToolButton[outlined=true]:checked {{ background: {LINE.name()}; border-color: {DIM.name()}; }}
QToolButton[outlined=true]:checked:disabled {{ background: {RAISED.name()};
    border-color: {LINE.name()}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton:focus, QToolButton[outlined=true]:focus {{ border-color: {GOLD.name()}; }}
QToolButton#primary {{ background: {TEXT.name()}; color: {GROUND.name()}; padding: 6px 26px;
    font-weight: 600; }}
QToolButton#primary:hover {{ background: {BRIGHT.name()}; }}
QToolButton#primary:focus {{ background: {GOLD.name()}; }}
QToolButton#primary:disabled {{ background: {RAISED.name()}; color: {DIM.name()}; }}
QPushButton {{ border: 1px solid {LINE.name()}; border-radius: 5px; padding: 5px 16px; }}
QPushButton:hover {{ background: {RAISED.name()}; }}
QPushButton:default:enabled {{ background: {TEXT.name()}; color: {GROUND.name()}; }}
QCheckBox::indicator:unchecked {{ border: 1px solid {DIM.name()}; border-radius: 2px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QLabel[dim=true], QLineEdit[dim=true] {{ color: {DIM.name()}; }}
QSlider {{ min-height: 20px; }}
QSlider::groove:horizontal {{ height: 3px; background: {LINE.name()}; }}
QSlider::handle:horizontal {{ width: 15px; margin: -6px 0; border-radius: 7px;
    background: {DIM.lighter(125).name()}; }}
QSlider::handle:horizontal:hover {{ background: {BRIGHT.name()}; }}
QSlider::handle:horizontal:focus {{ background: {GOLD.name()}; }}
QSlider::handle:horizontal:disabled {{ background: {LINE.name()}; }}
QProgressBar {{ border: none; background: {RAISED.name()}; max-height: 4px; }}
QProgressBar::chunk {{ background: {TEXT.name()}; }}
QTabBar::tab {{ padding: 7px 6px; color: {DIM.name()}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {TEXT.name()}; border-color: {TEXT.name()}; }}
QTabBar::tab:selected:focus {{ color: {GOLD.name()}; border-color: {GOLD.name()}; }}
QMenu {{ background: {PANEL.name()}; border: 1px solid {LINE.name()}; padding: 4px 0; }}
QMenu::item:selected:enabled {{ background: {LINE.name()}; }}
QMenu::separator {{ height: 1px; margin: 4px 8px; background: {LINE.name()}; }}
QTabWidget::pane {{ border: none; }}
QFrame#notice {{ background: #3b3328; border-top: 1px solid #8a7343; }}
QToolTip {{ color: {TEXT.name()}; background: {RAISED.name()}; border: 1px solid {LINE.name()}; }}
"""


def apply(application: QApplication) -> None:
    application.setApplicationName("CPPN Studio")
    application.setStyle("Fusion")
    role, palette = QPalette.ColorRole, QPalette(RAISED, PANEL)
    for roles, color in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), TEXT),
        ((role.Base, role.AlternateBase), GROUND),
        ((role.Highlight, role.Accent), LINE.lighter(135)),
        ((role.PlaceholderText,), DIM),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, LINE.lighter(125))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE)
    icon = QPixmap()
    icon.loadFromData(resources.files("cppn_resources").joinpath("icon.png").read_bytes())
    application.setWindowIcon(QIcon(icon))
