"""Why a device or a file cannot be used."""

import errno
import os

from hardware.faults import Cause, Fault
from kiosk.text.language import for_tr, tr

_FAULTS = {
    Fault.NO_CAMERA: for_tr("no Pi or USB camera was found"),
    Fault.NO_WEBCAM: for_tr("no USB camera {which}"),
    Fault.WEBCAM_IN_USE: for_tr(
        "USB camera {which} is in use by another program, or gives no pictures"
    ),
    Fault.WEBCAM_IN_USE_OR_PRIVATE: for_tr(
        "USB camera {which} is in use, or the privacy settings forbid it"
    ),
    Fault.WEBCAM_FORBIDDEN: for_tr(
        "no permission to use USB camera {which}; add this user to the group video"
    ),
    Fault.WEBCAM_UNOPENED: for_tr("USB camera {which}: {reason}"),
    Fault.WEBCAM_STOPPED: for_tr("USB camera {which} stopped sending pictures"),
    Fault.NO_PI_CAMERA: for_tr("no Pi camera"),
    Fault.NO_PICAMERA2: for_tr("no Pi camera, as picamera2 is not installed"),
    Fault.PI_CAMERA_FORBIDDEN: for_tr(
        "libcamera cannot use the Pi camera; is this user in the group video?"
    ),
    Fault.PICAMERA2_FAILED: for_tr("picamera2 failed ({detail})"),
    Fault.PI_CAMERA_UNSTARTED: for_tr("the Pi camera would not start ({detail})"),
    Fault.PI_CAMERA_STOPPED: for_tr("the Pi camera stopped sending pictures"),
    Fault.PICTURE_FROZEN: for_tr("the picture has frozen"),
    Fault.CLIP_EMPTY: for_tr("{which}: the file is empty"),
    Fault.CLIP_UNREADABLE: "{which}: {reason}",
    Fault.CLIP_UNOPENED: for_tr("{which}: not a video, or too damaged to open"),
    Fault.CLIP_UNPLAYED: for_tr("{which}: not a video, or too damaged to play"),
    Fault.CLIP_TOO_LARGE: for_tr("{which}: larger than the limit of 4096x2304"),
    Fault.CLIP_CUT_SHORT: for_tr("{which}: cut short at {detail} s of {whole} s"),
    Fault.NO_LGPIO: for_tr("lgpio is not installed"),
    Fault.NO_HEADER: for_tr("no GPIO header was found"),
    Fault.PINS_FORBIDDEN: for_tr("no permission to use the pins; add this user to the group gpio"),
    Fault.PINS_FAILED: for_tr("lgpio failed ({detail})"),
    Fault.PIN_FAILED: for_tr("the pins of {which} cannot be used ({detail})"),
    Fault.COMMAND_NOT_RUN: for_tr("{which} did not run"),
    Fault.COMMAND_FAILED: for_tr("{which} failed ({detail})"),
    Fault.NO_READING: for_tr("{which} gave no reading"),
    Fault.CLOCK_NOT_OURS: for_tr("only an installed table's clock is set from here"),
    Fault.NO_STICK: for_tr("no USB stick was found"),
    Fault.STICK_READ_ONLY: for_tr("the USB stick is read-only"),
    Fault.STICK_IN_USE: for_tr("the USB stick is still in use, so shut down before taking it out"),
}
_SYSTEM_ERRORS = {
    os.strerror(errno.ENOENT): for_tr("no such file or directory"),
    os.strerror(errno.EACCES): for_tr("permission denied"),
    os.strerror(errno.ENOSPC): for_tr("no space left on device"),
    os.strerror(errno.EROFS): for_tr("read-only file system"),
    os.strerror(errno.EIO): for_tr("input/output error"),
    os.strerror(errno.EBUSY): for_tr("device or resource busy"),
    os.strerror(errno.ENODEV): for_tr("no such device"),
    os.strerror(errno.EISDIR): for_tr("is a directory"),
    "": for_tr("cannot be read"),
}


def system_error(strerror: str) -> str:
    """Python gives these in English only. A rare one is left so."""
    return tr(_SYSTEM_ERRORS[strerror]) if strerror in _SYSTEM_ERRORS else strerror.lower()


def explain_cause(cause: Cause) -> str:
    detail, whole, *_ = (*cause.details, "", "")
    values = {"which": cause.which, "detail": detail, "whole": whole}
    return tr(_FAULTS[cause.fault], **values, reason=system_error(detail))
