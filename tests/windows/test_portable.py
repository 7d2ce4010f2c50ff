"""The portable folder, and what it holds. The installer holds the same."""

import re
import zipfile

import pefile

from tests.windows.secretary import Secretary

# Windows 10 has these. Wine has more, so it would hide a DLL that we forgot.
OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|comctl32|crypt32|gdi32|iphlpapi|kernel32|ole32|oleaut32|rpcrt4"
    r"|shell32|user32|version|winmm|ws2_32)\.dll"
)


def dlls_needed_by(content):
    program = pefile.PE(data=content, fast_load=True)
    program.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
    return [entry.dll.decode().lower() for entry in getattr(program, "DIRECTORY_ENTRY_IMPORT", [])]


def test_it_runs_from_two_places_with_the_same_data(windows, portable):
    with zipfile.ZipFile(portable) as archive:
        archive.extractall(windows.drive / "stick")
    first = windows.drive / "stick" / "Tourney"
    desk = Secretary(windows.double_click(first / "Tourney.exe"))
    desk.play_a_match()
    result = desk.result()
    desk.send("stop")
    windows.await_quiet()

    second = first.rename(windows.drive / "Club van André & Zoë")
    assert Secretary(windows.double_click(second / "Tourney.exe")).result() == result
    assert len(result[1]) == 3
    assert (second / "data" / "tourney.db").exists()
    assert not (windows.profile / "Tourney-data").exists()


def test_each_dll_that_is_needed_is_bundled_or_part_of_windows(portable):
    with zipfile.ZipFile(portable) as archive:
        programs = [name for name in archive.namelist() if name.endswith((".exe", ".dll", ".pyd"))]
        needed = {dll for name in programs for dll in dlls_needed_by(archive.read(name))}
    bundled = {name.rpartition("/")[2].lower() for name in programs}
    assert "sqlite3.dll" in needed
    assert {name for name in needed - bundled if not OF_WINDOWS.fullmatch(name)} == set()


def test_each_package_has_its_licence(portable):
    with zipfile.ZipFile(portable) as archive:
        licences = archive.read("Tourney/licences.txt").decode()
        packages = set(re.findall(r"/(\w+)-[^/]+\.dist-info/METADATA", str(archive.namelist())))
    titled = {name.replace("-", "_").lower() for name in re.findall(r"=\r\n(\S+).*\n=", licences)}
    assert {"tourney", "flask", "reportlab"} <= packages
    assert packages | {"python", "openssl", "vc14_runtime", "nsis"} <= titled
    for credit in ("SIL OPEN FONT LICENSE", "OpenTaal", "GeoNames"):
        assert credit in licences


def test_both_packages_stay_under_40_mb(installer, portable):
    assert max(installer.stat().st_size, portable.stat().st_size) < 40e6
