"""find_package, add_subdirectory and pkg-config, as a user's project meets them."""

import os
import re
import subprocess

import pytest

import rigs
from rigs.compiler import FIRMWARE
from rigs.results import hex_values
from tests.install.artefacts import HERE, STRICT, cmake, known_keys, names, unprefixed
from tests.support.native import ROOT, run
from tools.package.tree import VERSION


@pytest.fixture
def vendored(once, checkout):
    """A project that has a shared library as a subdirectory, with an option, and installs it."""

    def make(folder):
        build = cmake(
            HERE / "consumer",
            folder / "build",
            SOURCES="host.c",
            VENDORED=checkout,
            BUILD_SHARED_LIBS="ON",
            PQLIZARD_INSTALL="ON",
            PQLIZARD_BACKEND="PORTABLE",
        )
        run("cmake", "--install", build, "--prefix", folder / "prefix")

    return once("vendored", make)


@pytest.fixture
def shared(vendored):
    return vendored / "prefix"


@pytest.fixture(params=["static", "shared"])
def prefix(request):
    return request.getfixturevalue(request.param)


def pkg_config(prefix, *options):
    path = {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    return run("pkg-config", *options, "pqlizard", env=os.environ | path).split()


def refusal(source, build, *options):
    command = ["cmake", "-S", source, "-B", build, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode
    return " ".join(done.stderr.split())


def test_find_package(prefix, consumer):
    build = cmake(
        consumer, consumer / "build", SOURCES="host.c", CMAKE_PREFIX_PATH=prefix, WANTED=VERSION
    )
    assert hex_values(run(build / "consumer"))["key"] == known_keys()


def test_find_package_refuses_another_version(static, consumer):
    said = refusal(consumer, consumer / "build", f"-DCMAKE_PREFIX_PATH={static}", "-DWANTED=99")
    assert f"version: {VERSION}" in said


@pytest.mark.parametrize("compiler", [("cc", "-std=c99"), ("c++", "-std=c++11")], ids=["c", "c++"])
def test_pkg_config(prefix, consumer, compiler):
    assert pkg_config(prefix, "--modversion") == [VERSION]
    flags = [*pkg_config(prefix, "--cflags", "--libs"), f"-Wl,-rpath,{prefix}/lib"]
    run(*compiler, *STRICT, "host.c", *flags, cwd=consumer)
    assert hex_values(run(consumer / "a.out"))["key"] == known_keys()


def test_options_of_the_build_reach_its_users(static, shared):
    assert "-DPQLIZARD_BACKEND_PORTABLE" in pkg_config(shared, "--cflags")
    assert pkg_config(static, "--cflags-only-other") == []


def test_research_code_is_not_installed_by_default(static):
    assert not list(static.rglob("*brlwe*"))
    assert not [name for name in names(static / "lib/libpqlizard.a") if "brlwe" in name]


def test_shared_library_exports_what_the_headers_declare_and_no_more(shared):
    headers = [path for path in shared.glob("include/pqlizard/*.h") if path.name != "avr.h"]
    text = run("cc", "-E", "-P", *pkg_config(shared, "--cflags"), *headers)
    declared = set(re.findall(r'visibility\("default"\)\)\)[^;(]*?(\w+)\s*[;(\[]', text))
    assert "pqlizard_encaps" in declared
    assert names(shared / "lib/libpqlizard.so", "--dynamic", "--defined-only") == declared


def test_stack_is_not_executable(shared):
    segments = run("readelf", "--segments", "--wide", shared / "lib/libpqlizard.so")
    assert re.search(r"GNU_STACK .* RW ", segments)


def test_add_subdirectory(vendored):
    assert hex_values(run(vendored / "build/consumer"))["key"] == known_keys()


@pytest.mark.parametrize(
    ("core", "option", "backend"),
    [("cortex-m4", "ARMV7M", "pqlizard_backend_arm"), ("atmega2560", "", "pqlizard_backend_avr")],
)
def test_add_subdirectory_cross_compiles(checkout, consumer, core, option, backend):
    """As in many toolchain files, the processor is named for C and not for assembly."""
    tools = rigs.toolchain(core)
    build = cmake(
        consumer,
        consumer / "build",
        CMAKE_SYSTEM_NAME="Generic",
        CMAKE_TRY_COMPILE_TARGET_TYPE="STATIC_LIBRARY",
        CMAKE_C_COMPILER=f"{tools.prefix}gcc",
        CMAKE_C_FLAGS=" ".join([*tools.flags, f"-I{FIRMWARE}"]),
        CMAKE_EXE_LINKER_FLAGS=" ".join([*tools.link_flags, "-Wl,--gc-sections"]),
        SOURCES=";".join(map(str, ["board.c", FIRMWARE / "print.c", *tools.runtime])),
        VENDORED=checkout,
        PQLIZARD_BACKEND=option,
    )
    assert rigs.run(core, build / "consumer").values()["key"] == known_keys()
    linked = rigs.symbols(build / "consumer")
    assert backend in linked and "pqlizard_rlizard128" not in linked

    archive = build / "pqlizard/libpqlizard.a"
    assert not unprefixed(names(archive, "--extern-only", "--defined-only", prefix=tools.prefix))
    assert not re.search(r"__vector_\d|_Handler", " ".join(names(archive, prefix=tools.prefix)))


def test_unknown_back_end_is_refused(tmp_path):
    assert "Use PORTABLE, ARMV6M or ARMV7M" in refusal(ROOT, tmp_path, "-DPQLIZARD_BACKEND=M4")
