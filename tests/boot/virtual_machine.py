"""QEMU, with one port forwarded from this machine's loopback, and no way out.

The guest's clock counts instructions, one to the nanosecond.
So however slow or busy the host is, the guest is a steady computer with one slow core, and the
kiosk's own time-outs need no lengthening.
"""

import json
import socket
import subprocess
import tempfile
from pathlib import Path

QEMU = "qemu-system-x86_64"
SILENCE_SECONDS = 1800  # of the host's time, after which the guest is taken for dead
DEVICES = (
    "virtio-vga,xres=800,yres=480 virtio-serial virtserialport,chardev=agent,name=agent "
    "virtio-blk,drive=card qemu-xhci usb-kbd intel-hda hda-output,audiodev=built-in"
)
KERNEL_LINE = "console=ttyS0 quiet mitigations=off cryptomgr.notests"


class CheckError(Exception):
    pass


class JsonLines:
    def __init__(self, listener):
        with listener:
            connection, _ = listener.accept()
        with connection:
            connection.settimeout(SILENCE_SECONDS)
            self._stream = connection.makefile("rwb")

    def receive(self):
        if not (line := self._stream.readline()):
            raise CheckError("the virtual machine has stopped")
        return json.loads(line)

    def ask(self, request):
        self._stream.write(json.dumps(request).encode() + b"\n")
        self._stream.flush()
        while "event" in (answer := self.receive()):
            pass
        if "error" in answer:
            raise CheckError(answer["error"])
        return answer["return"]


def _listen(path):
    listener = socket.create_server(str(path), family=socket.AF_UNIX)
    listener.settimeout(60)
    return listener


class VirtualMachine:
    def __init__(self, folder, kernel_line="", clock="utc"):
        """It boots from `folder`, and leaves its console and its two speakers' sound there."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.forwarded = f"127.0.0.1:{free.getsockname()[1]}"
        with tempfile.TemporaryDirectory() as sockets:
            listeners = [_listen(Path(sockets, name)) for name in ("qmp", "agent")]
            options = f"""
                -nodefaults -display none -no-reboot -M q35 -m 2048
                -nic user,model=virtio-net-pci,restrict=on,hostfwd=tcp:{self.forwarded}-:8654
                -accel tcg -cpu Nehalem -icount shift=0 -rtc base={clock},clock=vm
                -kernel root/boot/vmlinuz -initrd root/boot/initramfs
                -drive id=card,file=disk.img,format=raw,if=none,cache=unsafe
                -chardev file,id=console,path=console.log,append=on -serial chardev:console
                -audiodev wav,id=built-in,path=built-in.wav -audiodev wav,id=usb,path=usb.wav
                -qmp unix:{sockets}/qmp -chardev socket,id=agent,path={sockets}/agent
            """.split()
            options += [word for device in DEVICES.split() for word in ("-device", device)]
            options += ["-append", f"{KERNEL_LINE} {kernel_line}"]
            self.process = subprocess.Popen([QEMU, *options], cwd=folder, stdin=subprocess.DEVNULL)
            try:
                self._qmp, self._agent = map(JsonLines, listeners)
                self._qmp.receive()
                self.qmp("qmp_capabilities")
                self._agent.receive()
            except BaseException:
                self.cut_power()
                raise

    def qmp(self, command, **arguments):
        return self._qmp.ask({"execute": command, "arguments": arguments})

    def agent(self, *request):
        return self._agent.ask(request)

    def run(self, command):
        status, output, errors = self.agent("run", command)
        if status:
            raise CheckError(f"`{command}` failed in the guest:\n{output}{errors}")
        return output

    def wait_for_power_off(self):
        while (event := self._qmp.receive()).get("event") != "SHUTDOWN":
            pass
        if (reason := event["data"]["reason"]) != "guest-shutdown":
            raise CheckError(f"it stopped for another reason: {reason}")

    def cut_power(self):
        self.process.kill()
        self.process.wait()
