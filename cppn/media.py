"""Which pictures can go where. Breeding, the dialogs and the commands all read this one table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cppn.errors import OptionError
from cppn.model.genome import Genome
from cppn.model.tree import shown
from cppn.motion import Loop
from cppn.rendering.scene.bounds import rows_that_show
from cppn.styles import STYLES
from cppn.styles.kit import Style

MOST_SHADER_COPIES = 48
"""A shader spells out each copy, and tries each at every pixel."""
_HOPELESS = 100  # times the limit: a picture that could hold so many is not even laid out


@dataclass(frozen=True)
class Medium:
    title: str
    summary: str
    takes: Callable[[Style], bool] = lambda _: True
    needs: str = ""
    """What it asks of a style."""
    most_copies: int | None = None
    remedy: str = "--style takes any of these: {}"

    @property
    def styles(self) -> list[Style]:
        return [style for style in STYLES.values() if self.takes(style)]

    def nearest_style(self, style: Style) -> Style:
        choices = style, STYLES[style.nearest_flat], STYLES["inks"], *self.styles
        return next(each for each in choices if self.takes(each))

    def takes_own(self, genome: Genome) -> bool:
        """Whatever its parts are. A plain shape, or bare ground, is one level in any medium."""
        is_level = genome.is_plain or (genome.is_bare and genome.mode == "inks")
        return is_level or self.takes(genome.style)

    def has_room_for(self, genome: Genome) -> bool:
        if self.most_copies is None or genome.most_copies <= self.most_copies:
            return True
        if genome.most_copies > _HOPELESS * self.most_copies and not _hides_parts(genome):
            return False
        if genome.symmetry.pattern:  # a motion can bring more copies into the repeat
            genome = Loop(genome).genome
        return len(rows_that_show(genome)) <= self.most_copies

    def can_take(self, genome: Genome) -> bool:
        return all(map(self.takes_own, shown(genome))) and self.has_room_for(genome)

    def require(self, genome: Genome, purpose: str) -> None:
        """Raises OptionError, saying what stands in the way."""
        for each in shown(genome):
            if not self.takes_own(each):
                whose = "" if each is genome else "a part's "
                styles = ", ".join(style.name for style in self.styles)
                raise OptionError(
                    f"{purpose} needs {self.needs}, and {whose}{each.mode} is not. The nearest is "
                    f"{self.nearest_style(each.style).name}, and {self.remedy.format(styles)}"
                )
        if not self.has_room_for(genome):
            raise OptionError(
                f"{purpose} holds at most {self.most_copies} copies, and this picture's parts have "
                "more. Take the nearest picture that fits with --nearest, or export a film, or "
                "breed with --medium shader"
            )


def _hides_parts(genome: Genome) -> bool:
    return len(shown(genome)) < len(genome.family)


MEDIA: Mapping[str, Medium] = {
    "any": Medium("Anything", "Every picture can be a bitmap or a film"),
    "shader": Medium(
        "A shader",
        "No marks, and a few parts with few copies",
        lambda style: not style.has_marks,
        "a style without marks",
        MOST_SHADER_COPIES,
        "--nearest takes that. Or export a film, or breed with --medium shader",
    ),
    "print": Medium(
        "Print",
        "Flat inks and cut paper, for curves and separations",
        lambda style: style.flat or style.has_sheets,
        "a flat style",
    ),
    "pen": Medium(
        "A pen",
        "Flat inks and marks, for a plotter",
        lambda style: style.flat or style.has_sheets,
        "a flat style or a style of marks",
    ),
    "laser": Medium(
        "A laser",
        "Cut paper, and flat shapes that are bold enough to cut",
        lambda style: style.has_sheets or (style.flat and style.is_bold),
        "a style of sheets or of bold, flat shapes",
    ),
}
RELIEF = Medium(
    "A relief", "Height and normal maps", lambda s: s.has_surface, "a style with a surface"
)
SHEETS = Medium(
    "Cut sheets",
    "Layers of paper, or a stencil for each ink",
    lambda style: style.has_sheets or style.flat,
    "paper or a flat style",
)
SOLID = Medium(
    "A solid",
    "A closed mesh, for a 3D printer or a router",
    lambda style: style.has_sheets or style.has_surface,
    "a style with height",
)
