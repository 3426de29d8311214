"""Makes a wheel of a folder into which CMake has installed `mlir_joinir`."""
import argparse
import pathlib
import subprocess
import sys
import sysconfig

METADATA = """\
Metadata-Version: 2.1
Name: mlir-joinir
Version: {version}
Summary: MLIR loops with break, continue and early return
License: Apache-2.0 WITH LLVM-exception
Requires-Python: >=3.10
Requires-External: libMLIR (==22.1)
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("staged", type=pathlib.Path)
    parser.add_argument("version")
    parser.add_argument("destination")
    parser.add_argument("licenses", type=pathlib.Path, nargs="+")
    options = parser.parse_args()

    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    platform = sysconfig.get_platform().replace("-", "_")
    info = options.staged / f"mlir_joinir-{options.version}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(METADATA.format(version=options.version))
    (info / "WHEEL").write_text(
        "Wheel-Version: 1.0\nGenerator: joinir\nRoot-Is-Purelib: false\n"
        f"Tag: {python}-{python}{sys.abiflags}-{platform}\n")
    (info / "LICENSE").write_bytes(
        b"\n\n".join(path.read_bytes() for path in options.licenses))
    subprocess.run([sys.executable, "-m", "wheel", "pack", options.staged,
                    "--dest-dir", options.destination], check=True)


if __name__ == "__main__":
    main()
