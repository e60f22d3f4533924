"""A report: what the camera saw, and what a stranger needs to know of this table, but no key or campaign."""

import io
from collections.abc import Collection, Iterator

import msgspec

from coinbowl.doctor import status, system
from coinbowl.doctor.findings import Finding
from coinbowl.doctor.machine import Machine
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value
from coinbowl.runtime.service import Service
from coinbowl.storage.settings import Mount
from coinbowl.views.report import ClipShown, clip_shown
from coinbowl_vision.evidence import playback, report


class About(Value):
    """What a report says of the table that made it."""

    mount: Mount | None
    camera: str = ""  # its sort
    findings: tuple[Finding, ...] = ()  # the doctor's, which name every version


class Reports:
    """Any thread may call it. It writes nothing: whoever asks is handed the file."""

    def __init__(self, service: Service) -> None:
        self._service, self._recorder = service, service.cameras.lookout.recorder

    def clips(self) -> list[ClipShown]:
        """What a report would hold now, newest first."""
        mount, evidence = self._service.snapshot.settings.mount, self._recorder.evidence()
        return [clip_shown(number, clip, mount) for number, (clip, _) in reversed(evidence.items())]

    def contact_sheet(self, number: int) -> bytes | None:
        evidence = self._recorder.evidence([number])
        return playback.contact_sheet(evidence[number][0]) if evidence else None

    def file(self, now: status.Status, numbers: Collection[int] | None = None) -> bytes:
        evidence = self._recorder.evidence(numbers)
        if numbers is not None and evidence.keys() != set(numbers):
            raise Refused("Newer throws have taken the place of a clip: open the report’s page again.")
        findings = (*_findings(now), status.check_up(self._service.snapshot.check_up))
        about = About(now.mount, self._service.cameras.sort, findings)
        report.write(report.Report(msgspec.to_builtins(about), list(evidence.values())), file := io.BytesIO())
        return file.getvalue()


def _findings(now: status.Status) -> Iterator[Finding]:
    """Not those of the network, the disk or the user, which name addresses, folders and people."""
    machine = Machine()
    yield from system.libraries(machine)
    yield from system.power(machine)
    yield from status.camera(now, now.mount)
    yield from status.pins(now)
