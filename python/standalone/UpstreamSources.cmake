# Declares the part of MLIR's Python bindings that the package holds, from the
# `mlir` folder of LLVM's sources. An MLIR that was built with its bindings has
# these targets already.

if(NOT EXISTS ${JOINIR_MLIR_SOURCE_DIR}/python/mlir/ir.py)
  message(FATAL_ERROR "This MLIR was built without its Python bindings. Set "
    "JOINIR_MLIR_SOURCE_DIR to the 'mlir' folder of the sources of LLVM ${LLVM_VERSION}.")
endif()
set(upstream ${JOINIR_MLIR_SOURCE_DIR}/python/mlir)

declare_mlir_python_sources(MLIRPythonSources ROOT_DIR ${upstream}
  SOURCES ir.py passmanager.py rewrite.py execution_engine.py dialects/_ods_common.py
    _mlir_libs/__init__.py _mlir_libs/_mlirExecutionEngine.pyi
  SOURCES_GLOB extras/*.py runtime/*.py)

function(upstream_extension target module)
  declare_mlir_python_extension(MLIRPythonExtension.${target} MODULE_NAME ${module}
    ROOT_DIR ${JOINIR_MLIR_SOURCE_DIR}/lib/Bindings/Python
    ADD_TO_PARENT MLIRPythonSources PRIVATE_LINK_LIBS LLVM SOURCES ${ARGN})
endfunction()
upstream_extension(Support MLIRPythonSupport
  Globals.cpp IRAttributes.cpp IRCore.cpp IRTypes.cpp _PRIVATE_SUPPORT_LIB)
upstream_extension(Core _mlir MainModule.cpp IRAffine.cpp IRInterfaces.cpp Pass.cpp Rewrite.cpp)
upstream_extension(RegisterEverything _mlirRegisterEverything RegisterEverything.cpp)
upstream_extension(ExecutionEngine _mlirExecutionEngine ExecutionEngineModule.cpp)
upstream_extension(GPU _mlirDialectsGPU DialectGPU.cpp)
upstream_extension(GPUPasses _mlirGPUPasses GPUPasses.cpp)
upstream_extension(LLVM _mlirDialectsLLVM DialectLLVM.cpp)

function(upstream_dialect name definitions)
  declare_mlir_dialect_python_bindings(DIALECT_NAME ${name} ROOT_DIR ${upstream}
    ADD_TO_PARENT MLIRPythonSources TD_FILE dialects/${definitions}Ops.td
    SOURCES_GLOB dialects/${name}.py dialects/${name}/*.py ${ARGN})
endfunction()
upstream_dialect(affine Affine GEN_ENUM_BINDINGS)
upstream_dialect(arith Arith GEN_ENUM_BINDINGS)
upstream_dialect(builtin Builtin)
upstream_dialect(cf ControlFlow)
upstream_dialect(complex Complex)
upstream_dialect(func Func)
upstream_dialect(gpu GPU GEN_ENUM_BINDINGS)
upstream_dialect(index Index GEN_ENUM_BINDINGS)
upstream_dialect(llvm LLVM GEN_ENUM_BINDINGS)
upstream_dialect(math Math)
upstream_dialect(memref MemRef)
upstream_dialect(scf SCF)
upstream_dialect(tensor Tensor)
upstream_dialect(ub UB)
upstream_dialect(vector Vector GEN_ENUM_BINDINGS_TD_FILE dialects/VectorAttributes.td)
