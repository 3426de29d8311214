import os
import platform
import shutil

import lit.formats

if not hasattr(config, "build_dir"):
    lit_config.load_config(config, lit_config.params["site_config"])
else:
    config.name = "JoinIR"
    config.test_format = lit.formats.ShTest()
    config.suffixes = [".mlir", ".hako", ".test", ".c", ".cpp", ".ll"]
    config.excludes = ["Inputs", "tools"]
    config.test_source_root = os.path.join(config.source_dir, "test")
    config.test_exec_root = os.path.join(config.build_dir, "test")

    # MLIR's own folder comes first: mlir-opt, clang and FileCheck are 22.
    clang = shutil.which("clang-22")
    config.environment["PATH"] = os.pathsep.join([
        os.path.join(config.build_dir, "bin"),
        config.llvm_tools_dir,
        # Where conda-forge keeps FileCheck.
        os.path.join(config.llvm_tools_dir, "..", "libexec", "llvm"),
        # A plain `clang` may be too old, and MLIR may come without one.
        *([os.path.dirname(os.path.realpath(clang))] if clang else []),
        config.environment["PATH"],
    ])
    plugin = os.path.join(config.build_dir, "lib", "JoinIRPlugin.so")
    llvm_plugin = os.path.join(config.build_dir, "lib", "JoinIRLLVMPlugin.so")
    config.substitutions += [
        ("%{plugin}", plugin),
        ("%{llvm-plugin}", llvm_plugin),
        ("%{random-c}", f"{config.test_source_root}/tools/random-c/random-c.py"
         f" --build {config.build_dir}"),
        ("%{source}", config.source_dir),
        ("%{build}", config.build_dir),
        ("%{cmake}", config.cmake),
        ("%{cpack}", config.cpack),
        ("%{mlir-dir}", config.mlir_dir),
    ]
    config.environment["CXX"] = os.path.join(config.test_exec_root, "c++")
    # Otherwise the plugin for clang would survive a fault in a pass.
    config.environment["JOINIR_STRICT"] = "1"

    if config.sanitize:
        config.available_features.add("asan")
        # libMLIR is not instrumented, and would not undo the poisoning that
        # its headers do. The collector must find every pointer on the stack.
        config.environment["ASAN_OPTIONS"] = (
            "allow_user_poisoning=0:detect_container_overflow=0:"
            "detect_stack_use_after_return=0:allocator_may_return_null=1:"
            "exitcode=99")
        config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:exitcode=99"

    if config.mlir_dir.startswith("/usr/lib/llvm-") and not config.sanitize:
        config.available_features.add("debian-mlir")
    # Otherwise the interpreter's stack holds fewer calls.
    if "Rel" in config.build_type and not config.sanitize:
        config.available_features.add("small-frames")
    if config.assertions:
        config.available_features.add("assertions")
    config.available_features.add(platform.machine())
    with open("/proc/cpuinfo") as cpuinfo:
        config.available_features.update(
            {"avx2", "avx512bw", "avx512_vbmi2"} & set(cpuinfo.read().split()))
    config.available_features.update(
        filter(shutil.which, ["csmith", "qemu-aarch64", "spirv-val"]))
    if os.path.exists("/usr/include/stb"):
        config.available_features.add("c-libraries")
