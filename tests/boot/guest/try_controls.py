"""Works the gain of vivid, the kernel's test camera, as the kiosk would a webcam's."""

import subprocess

from hardware.webcam_controls import Control, WebcamControls

AUTO_GAIN = 0x980912

subprocess.run(["modprobe", "vivid", "node_types=1", "vid_cap_nr=9"], check=True)
controls = WebcamControls(9)
assert controls.limits(Control.GAIN) == (0, 255)
assert controls.set(AUTO_GAIN, 0)
for asked, given in ((77, 77), (999, 255)):
    assert controls.set(Control.GAIN, asked)
    assert controls.get(Control.GAIN) == given
assert controls.get(Control.FOCUS) is None
