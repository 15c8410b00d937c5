"""The files by which Linux tells of its devices, in a folder."""


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def add_video_device(root, node, name="Webcam", bus="usb", index=0, by_id=None):
    """Gives its file in /dev."""
    about = f"sys/class/video4linux/{node}"
    write(root, {f"dev/{node}": "", f"{about}/name": f"{name}\n", f"{about}/index": f"{index}\n"})
    if bus:
        (root / "sys/bus" / bus).mkdir(parents=True, exist_ok=True)
        (root / about / "device").mkdir()
        (root / about / "device/subsystem").symlink_to(root / "sys/bus" / bus)
    if by_id:
        (root / "dev/v4l/by-id").mkdir(parents=True, exist_ok=True)
        (root / "dev/v4l/by-id" / by_id).symlink_to(f"../../{node}")
    return root / "dev" / node


def add_sound_card(root, number, name, usb_address=None, plays=True):
    files = {f"proc/asound/card{number}/id": name, f"dev/snd/pcmC{number}D0{'cp'[plays]}": ""}
    write(root, files | ({f"proc/asound/card{number}/usbbus": usb_address} if usb_address else {}))
