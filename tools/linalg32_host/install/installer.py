"""Install the library so that, wherever it is interrupted, one whole version still imports.

The new version is assembled and tested in a staging folder, and then renamed into place.
"""

from collections.abc import Callable, Sequence

from linalg32_host.errors import BoardError, FlashFull, LinkError, UserError
from linalg32_host.install.library import NATIVE, Firmware, is_native, library_files, pack_of
from linalg32_host.link.board_files import BoardFiles, digests_of
from linalg32_host.link.connection import Connection
from linalg32_host.link.placement import INSTALLED, SHADOWS, TEMPORARY, is_installed, prelude
from linalg32_host.variants import names_an_esp32s3

STAGING = "/lib/.linalg32-staging"
STAGED = f"{STAGING}/linalg32"
RETIRED = f"{STAGING}/old"
PARKED = SHADOWS[0]
MARK = ".replaced"  # tells a version that we parked from a folder of the user's
SELFTEST_SECONDS = 60
SELFTEST = """\
import linalg32
from linalg32 import _backend
if {native}: assert linalg32.backend == 'native', linalg32.backend_reason
for pack in {held_back}: _backend.packs[pack] = 'held back'
if {only}: __import__('linalg32._selftest')._selftest.CHECKS[{only}]()
else: assert linalg32.selftest()
for pack in {must_load}: assert not isinstance(_backend.packs[pack], str), _backend.packs[pack]
"""
CORE = "array"  # the pack that is built into the core
SCALAR_ONLY = {"_native.scalar": b"While this file is here, the vector loops are off.\n"}


def _packs(files: dict[str, bytes]) -> list[str]:
    return [pack for pack in map(pack_of, files) if pack]


class Installer:
    def __init__(self, connection: Connection, say: Callable[[str], None] = print) -> None:
        self.connection = connection
        self.say = say

    def install(self, native: bool = True) -> str:
        """Returns the backend that the board will use."""
        firmware = Firmware.of(self.connection)
        self.say(f"Board: {firmware}")
        files = library_files(firmware, native)
        if native and (reason := firmware.why_native_does_not_fit()):
            self.say(f"Leaving out the native module: {reason}.")

        self._tidy(self._fresh_files())
        up_to_date = self._stage(files)
        problem = self._selftest(up_to_date, NATIVE in files, must_load=_packs(files))
        if problem and NATIVE in files and names_an_esp32s3(firmware.machine):
            up_to_date = self._stage(files | SCALAR_ONLY)
            if self._selftest(up_to_date, True, must_load=_packs(files)):
                up_to_date = self._stage(files)  # the fault is elsewhere
            else:
                self.say(f"Turning off the vector loops: {problem}. The scalar ones do their work.")
                problem = None
        if problem and NATIVE in files:
            problem = self._test_alone(CORE, files, up_to_date)
            if not problem:
                files = self._without_bad_packs(files, up_to_date)
                up_to_date = self._stage(files)
                # Packs that each fit may not all fit at once. The library copes with that.
                problem = self._selftest(up_to_date, native=True)
        if problem and NATIVE in files:
            self.say(f"Removing the native module: {problem}. The Python backend stays.")
            files = {name: data for name, data in files.items() if not is_native(name)}
            up_to_date = self._stage(files)
            problem = self._selftest(up_to_date, native=False)

        board = self._fresh_files()
        if not (problem or up_to_date):
            self._put_in_place(board)
        board.remove(STAGING)
        self.connection.reset()
        if problem:
            raise UserError(f"nothing was changed, because the library does not work: {problem}")
        return "native" if NATIVE in files else "python"

    def _fresh_files(self) -> BoardFiles:
        self.connection.reset()
        return BoardFiles(self.connection)

    def _tidy(self, board: BoardFiles) -> None:
        """Undo or finish the change of versions that an earlier install was cut off in."""
        if board.kind_of(f"{PARKED}/{MARK}"):
            if board.kind_of(INSTALLED):
                board.remove(RETIRED)
                board.make_folder(STAGING)
                board.rename(PARKED, RETIRED)
            else:
                board.make_folder(INSTALLED.rpartition("/")[0])
                board.rename(PARKED, INSTALLED)
        board.remove(f"{INSTALLED}/{MARK}")
        board.remove(RETIRED)
        board.remove(TEMPORARY)  # a `run` that lost its board leaves this

    def _stage(self, files: dict[str, bytes]) -> bool:
        """Returns True, having staged nothing, if these files are already installed."""
        board = self._fresh_files()
        if is_installed(board, files):
            self.say(f"All {len(files)} files are unchanged.")
            return True
        if board.kind_of(PARKED) == "folder" and board.digests(INSTALLED) == digests_of(files):
            # Only the user's own copy is in the way, and the flash may not hold a third.
            board.remove(STAGING)
            board.make_folder(STAGING)
            board.rename(INSTALLED, STAGED)
        try:
            sent = board.mirror(files, STAGED, spares=INSTALLED)
        except LinkError:
            raise  # the next install takes up what is staged
        except UserError as error:
            board = self._fresh_files()
            board.remove(STAGING)
            if isinstance(error, FlashFull) and board.kind_of(INSTALLED):
                raise FlashFull(
                    "the board's flash is full, as an upgrade holds both versions: remove some of "
                    f"its files, or the old version with `mpremote rm -r :{INSTALLED}`"
                ) from error
            raise
        self.say(f"Sent {len(sent)} of {len(files)} files; the board had the rest.")
        return False

    def _without_bad_packs(self, files: dict[str, bytes], in_place: bool) -> dict[str, bytes]:
        bad = []
        for pack in _packs(files):
            if problem := self._test_alone(pack, files, in_place):
                self.say(f"Removing the pack {pack}: {problem}. Python does its work.")
                bad.append(pack)
        return {name: data for name, data in files.items() if pack_of(name) not in bad}

    def _test_alone(self, pack: str, files: dict[str, bytes], in_place: bool) -> str | None:
        """Every other pack runs in Python, so that none gets the blame for another."""
        others = [other for other in _packs(files) if other != pack]
        return self._selftest(in_place, True, pack, others, [] if pack == CORE else [pack])

    def _selftest(
        self,
        in_place: bool,
        native: bool,
        only: str | None = None,
        held_back: Sequence[str] = (),
        must_load: Sequence[str] = (),
    ) -> str | None:
        """Returns what went wrong, if anything did."""
        self.connection.reset()
        self.connection.exec(prelude(None if in_place else STAGING, backend=None))
        code = SELFTEST.format(
            native=native, only=repr(only), held_back=held_back, must_load=must_load
        )
        try:
            self.connection.exec(code, SELFTEST_SECONDS)
        except BoardError as error:
            return f"it failed its self-test ({error})"
        except LinkError:
            self.connection.reconnect()
            return "it reset or hung the board"
        return None

    def _put_in_place(self, board: BoardFiles) -> None:
        # A rename is atomic, but cannot replace a folder. So the old version waits in the root,
        # where import also looks, until the new one is in /lib.
        parked_here = board.kind_of(INSTALLED) and not board.kind_of(PARKED)
        if parked_here:
            board.write(f"{INSTALLED}/{MARK}", b"")
        if board.kind_of(INSTALLED):
            board.rename(INSTALLED, PARKED if parked_here else RETIRED)
        board.rename(STAGED, INSTALLED)
        if parked_here:
            board.rename(PARKED, RETIRED)
        for shadow in filter(board.kind_of, SHADOWS):
            backup = f"{shadow}.bak"
            while board.kind_of(backup):
                backup += ".bak"
            board.rename(shadow, backup)
            self.say(f"Renamed {shadow} to {backup}: it would have hidden the library.")
