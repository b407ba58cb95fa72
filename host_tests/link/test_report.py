"""The suite runs on a serial port as on the virtual board, and leaves a report."""

from command_line import CHECKOUT, contents, run


def test_tests_on_a_serial_port_write_a_report_and_leave_no_files(device, tmp_path):
    (device.folder / "main.py").write_text("print('mine')")
    report = tmp_path / "report.md"
    options = [f"--port={device.port}", f"--report={report}", "-p", "no:cacheprovider"]
    chosen = ["host_tests/link/test_link.py", "-k", "both_backends or fresh_start or small_heap"]
    done = run("pytest", *options, *chosen, cwd=CHECKOUT)
    assert done.returncode == 0, done.stdout
    text = report.read_text()
    assert "- Firmware: MicroPython 1.23.0 on Virtual board" in text
    assert "- Result: 2 passed, 0 failed, 0 error, 2 skipped" in text
    assert contents(device.folder) == {"main.py": b"print('mine')"}
