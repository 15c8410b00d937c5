"""The table check's grades, and what to move."""

from kiosk.text.language import for_tr, tr
from vision.view_check import Aspect, Grade, ViewReport

GRADES = {Grade.GOOD: for_tr("Good"), Grade.FAIR: for_tr("Fair"), Grade.POOR: for_tr("Poor")}
ASPECTS = {
    Aspect.SIZE: for_tr("Die size"),
    Aspect.FOCUS: for_tr("Focus"),
    Aspect.GLARE: for_tr("Glare"),
    Aspect.FLICKER: for_tr("Flicker"),
    Aspect.SHAKE: for_tr("Shake"),
    Aspect.TILT: for_tr("Tilt"),
}
_ADVICE = {
    Aspect.SIZE: for_tr("The dice look small. Move the camera closer to the tray."),
    Aspect.FOCUS: for_tr(
        "The dice look soft. Wipe the lens, and focus it or move it further away."
    ),
    Aspect.GLARE: for_tr(
        "A lamp is mirrored in the tray. Move it to one side, or use a matt floor."
    ),
    Aspect.FLICKER: for_tr("The light flickers. Use another lamp, or check the mains setting."),
    Aspect.SHAKE: for_tr("The camera shakes. Fix it to something that nobody leans on."),
    Aspect.TILT: for_tr("The camera looks from the side. Raise it, over the middle of the tray."),
}


def advice_on(report: ViewReport) -> list[str]:
    """The worst first."""
    faults = [aspect for aspect, measure in report.items() if measure.grade is not Grade.GOOD]
    return [tr(_ADVICE[each]) for each in sorted(faults, key=lambda each: -report[each].grade)]
