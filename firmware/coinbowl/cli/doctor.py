"""`coinbowl doctor`: check a build, whether or not its table is running."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir
from functools import partial
from pathlib import Path

import click

from coinbowl.cli.hosting import ANY_ADDRESS
from coinbowl.cli.options import data_option
from coinbowl.cli.wired import WiredService
from coinbowl.doctor import status, system
from coinbowl.doctor.bench import Hands
from coinbowl.doctor.clip import LONGEST
from coinbowl.doctor.findings import Finding
from coinbowl.doctor.machine import Machine
from coinbowl.doctor.network import network
from coinbowl.doctor.remote import RemoteBench
from coinbowl.doctor.speed import speed
from coinbowl.doctor.walk import Walk
from coinbowl.panel.pins import pin_factory
from coinbowl.rules.questions import Refused
from coinbowl.runtime.choices import known_mount
from coinbowl.storage import settings
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.keys import Keys
from coinbowl.storage.remembered import Remembered
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Purse, VisionError, camera_opener

COLOURS = {"good": "green", "note": "yellow", "fault": "red"}
BEFORE_SHARING = {
    "clip": "Watch it before you share it: it may show faces.",
    "report": "It may show faces: before you share it, unzip it and look at its pictures.",
}
CAMERA_PATIENCE, SETTLING = 20, 6  # seconds for a first frame, and then for the picture to be judged


@click.command("doctor")
@click.option("--walk", is_flag=True, help="Also try each button and light, with your help.")
@click.option("--time", "timed", is_flag=True, help="Also time the reader on this machine.")
@click.option(
    "--clip",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.mp4",
    help="Also record a video of all that the camera sees.",
)
@click.option(
    "--report",
    "report_file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.zip",
    help="Also save a report of the last doubts and corrections, which `coinbowl replay` reads.",
)
@click.option(
    "--seconds", type=click.IntRange(1, LONGEST), default=10, help="The clip's length.  [default: 10]"
)
@click.option("--port", type=click.IntRange(1, 65535), help="The running table's, if not in the settings.")
@data_option
def command(
    walk: bool,
    timed: bool,
    clip: Path | None,
    report_file: Path | None,
    seconds: int,
    port: int | None,
    data: DataFolder,
) -> None:
    """Check the camera, the pins and the machine, and say how to mend each fault.

    The exit status is 1 if there is a fault.
    """
    for what, path in (("clip", clip), ("report", report_file)):
        if path and path.exists():
            raise Trouble(f"{path} already exists: choose another name.")
        if path and not path.parent.is_dir():
            raise Trouble(f"There is no folder {path.parent} to save the {what} in.")
    machine, findings = Machine(), _Findings()
    try:
        chosen = settings.load(data.settings)
    except Trouble as trouble:
        findings.add(
            Finding("settings", "fault", str(trouble), "The table cannot start until that is mended.")
        )
        chosen = Settings()
    chosen = chosen.but(port=port or chosen.port)

    with ExitStack() as opened:
        bench, how = _bench(data, chosen, machine, opened)
        findings.add(*system.libraries(machine), *system.groups(machine), *system.disk(data))
        findings.add(*system.power(machine), *network(machine, chosen), how)
        if bench:
            now = _settled(bench)
            findings.add(*status.camera(now, now.mount), *status.pins(now))
        findings.add(status.check_up(Remembered(data.remembered).notes.check_up))
        if bench and walk:
            for finding in Walk(bench, click.echo, _ask, time.sleep).findings():
                findings.add(finding)
        if bench and clip:
            click.echo(f"Recording for {seconds} seconds: flip a coin now.")
            findings.add(_save("clip", partial(bench.clip, seconds), clip))
        if bench and report_file:
            if not isinstance(bench, RemoteBench) and now.frame and not clip:
                click.echo(
                    f"A stopped table remembers no throw. Watching for {seconds} seconds: flip a coin now."
                )
                time.sleep(seconds)
            findings.add(_save("report", bench.report, report_file))
    if timed:
        findings.add(*_speed(data))
    click.echo(f"\n{findings.faults} to mend." if findings.faults else "\nNo fault found.")
    raise SystemExit(min(findings.faults, 1))


class _Findings:
    def __init__(self) -> None:
        self.faults = 0

    def add(self, *findings: Finding) -> None:
        """Lines are left for the terminal to wrap, so that a command in a cure can be pasted whole."""
        for topic, verdict, text, cure in findings:
            self.faults += verdict == "fault"
            click.echo(f"{click.style(f'{verdict:6}', COLOURS[verdict])} {topic:10} {text}")
            if cure:
                click.echo(f"{'→':>17} {cure}")


def _bench(
    data: DataFolder, chosen: Settings, machine: Machine, opened: ExitStack
) -> tuple[Hands | None, Finding]:
    """The running table's bench, or else that of a scratch table."""
    try:
        opened.enter_context(data.lock())
    except Trouble:
        return _running_bench(data, chosen)
    try:
        bench = _scratch_bench(data, chosen, opened)
    except (Trouble, VisionError) as error:
        return None, Finding("table", "fault", f"It cannot start. {error}")
    installed = machine.output("systemctl", "is-enabled", "coinbowl") == "enabled"
    if installed and not machine.is_running("coinbowl"):
        cure = (
            "Run `sudo systemctl restart coinbowl`. If it stops again, `journalctl -u coinbowl -e` says why."
        )
        return bench, Finding("table", "fault", "The service has stopped.", cure)
    return bench, Finding(
        "table", "note", "It is stopped, so the doctor opens the camera and the pins itself."
    )


def _running_bench(data: DataFolder, chosen: Settings) -> tuple[Hands | None, Finding]:
    host = "localhost" if chosen.host in ANY_ADDRESS else chosen.host
    try:
        bench = RemoteBench(host, chosen.port, Keys(data.keys)["gm"])
        bench.status()
    except Trouble as trouble:
        cure = "If it is starting, wait a minute. If it was given `--port`, give the doctor the same."
        return None, Finding("table", "fault", str(trouble), cure)
    return bench, Finding("table", "good", f"It is running, on port {chosen.port}.")


def _scratch_bench(data: DataFolder, chosen: Settings, opened: ExitStack) -> Hands:
    """No press or coin of the doctor's may reach a real campaign."""
    scratch = Path(opened.enter_context(tempfile.TemporaryDirectory()))
    purse = Purse(data.coins)
    mount = known_mount(data, chosen.mount, purse, Remembered(data.remembered))
    # What is thrown for the doctor is no news for the group's chat.
    service = opened.enter_context(WiredService(DataFolder(scratch), chosen.but(chat=None, mount=mount)))
    service.purse.recall(purse.knowledge())
    if chosen.camera != "none":
        service.attach_camera(camera_opener(chosen.camera, memory=data.camera))
    try:
        with chdir(scratch):  # lgpio leaves a pipe in the working directory
            factory = pin_factory(chosen)
        if factory:
            service.attach_panel(factory, power_off=lambda: None)
    except Trouble as trouble:
        service.device.set_fault("pins", str(trouble))
    service.start()
    return service.bench


def _settled(bench: Hands) -> status.Status:
    for _ in range(10 * CAMERA_PATIENCE):
        if not (now := bench.status()).camera_starting:
            break
        time.sleep(0.1)
    if now.frame:
        time.sleep(SETTLING)
    return bench.status()


def _ask(question: str) -> bool | None:
    answer = click.prompt(f"{question} (a shows it again)", type=click.Choice("yna", case_sensitive=False))
    return {"y": True, "n": False}.get(answer)


def _save(what: str, make: Callable[[], bytes], path: Path) -> Finding:
    try:
        path.write_bytes(make())
    except (Refused, Trouble) as error:
        return Finding(what, "fault", str(error))
    except OSError as error:
        return Finding(what, "fault", f"Cannot save {path}: {error.strerror}.")
    return Finding(what, "good", f"Saved as {path}. {BEFORE_SHARING[what]}")


def _speed(data: DataFolder) -> Iterator[Finding]:
    try:
        yield from speed(Purse(data.coins))
    except VisionError as error:
        yield Finding("speed", "fault", str(error))
