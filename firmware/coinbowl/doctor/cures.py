"""The ways in which a Pi's camera and pins are known to fail, each by the words that give it away."""

import re

REINSTALL = "run `sudo hardware/install.sh` again"
RIBBON = (
    "Unplug the Pi. At each end of the ribbon, lift the latch, push the ribbon in square with its metal "
    "contacts against the socket's, and close the latch."
)
BUTTON_WIRES = (
    "Push both of its wires home, and check that the switch is normally open (NO, not NC). "
    "Keep the wires short, and away from the ring's."
)

# The first that matches is given.
_CURES = {
    r"No module named '(libcamera|picamera2|lgpio)": (
        "That library comes only from the system, for the system's own Python: "
        f"{REINSTALL}, or make your venv with `/usr/bin/python3 -m venv --system-site-packages`."
    ),
    r"numpy": f"A numpy from pip is hiding the system's: `pip uninstall numpy`, or {REINSTALL}.",
    r"Pi camera has stopped": f"{RIBBON} If it still stops, try another ribbon.",
    r"frozen|sent no picture": f"Plug a webcam in again, or reseat a Pi camera's ribbon. {RIBBON}",
    r"No (Pi )?camera was found": (
        f"A webcam may need another USB socket, and a Pi camera its ribbon reseated. {RIBBON} "
        "It belongs in the socket marked CAMERA or CAM, "
        "and /boot/firmware/config.txt must say `camera_auto_detect=1`."
    ),
    r"busy: another program|may be using it": (
        "Only one program can have the camera. `sudo fuser -v /dev/media* /dev/video*` names it: close that."
    ),
    r"memory|unexpectedly \(OSError\)": (
        "The camera is probably short of memory. Restart the Pi, with no desktop. If it comes back, change "
        "the line in /boot/firmware/config.txt to `dtoverlay=vc4-kms-v3d,cma-256`, and restart again."
    ),
    r"\.lgd-nfy": (
        "lgpio must be able to write in the working directory, which under systemd is / unless the unit "
        f"has a `WorkingDirectory=`: {REINSTALL}."
    ),
    r"edge detection|peripheral base|No module named 'RPi": (
        "RPi.GPIO is missing, or too old for this kernel or this Pi: put `gpio = lgpio` in the settings."
    ),
    r"gpiochip": (
        "Check that this user is in the gpio group, and take any `gpio_chip` out of the settings. If that "
        "fails, `gpiodetect` lists the chips: put the header's number there, as in `gpio_chip = 0`."
    ),
    r"GPIO busy|already in use": (
        "Another program or an overlay in /boot/firmware/config.txt has that pin: `gpioinfo` names it. "
        "Stop it, or choose another pin in the settings."
    ),
    r"is stuck|chatters": BUTTON_WIRES,
}


def cure_for(fault: str) -> str:
    """Empty for a fault that is not known here, whose own sentence must serve."""
    return next((cure for words, cure in _CURES.items() if re.search(words, fault, re.IGNORECASE)), "")
