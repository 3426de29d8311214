// The output needs nothing that a plain Vulkan shader lacks.

// RUN: joinir-opt %s --joinir-to-scf -o %t
// RUN: FileCheck %s < %t --implicit-check-not=i64 --implicit-check-not=ub.poison --implicit-check-not=index_switch
// RUN: mlir-opt %t --convert-gpu-to-spirv | FileCheck %s --check-prefix=SPIRV

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    // CHECK-LABEL: func @tiles(
    //       CHECK:   scf.while
    //       CHECK:   scf.for {{.+}} step %c16_i32{{.*}} : i32
    // SPIRV-LABEL: spirv.func @tiles(
    gpu.func @tiles(%data: memref<32xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
      %lane = gpu.thread_id x
      %n = memref.load %data[%lane] : memref<32xi32>
      %c0 = arith.constant 0 : i32
      %c16 = arith.constant 16 : i32
      %unset = joinir.var "unset" : vector<2xi32>
      joinir.loop %mayWrap(%i = %c0 : i32) {
        %done = arith.cmpi sge, %i, %n : i32
        joinir.if %done { joinir.break %mayWrap }
        %pair = vector.broadcast %i : i32 to vector<2xi32>
        joinir.set %unset, %pair : vector<2xi32>
        %next = arith.addi %i, %c16 : i32
        joinir.continue %mayWrap(%next : i32)
      }
      joinir.loop %cannotWrap(%i = %c0 : i32) {
        %done = arith.cmpi sge, %i, %n : i32
        joinir.if %done { joinir.break %cannotWrap }
        %pair = joinir.get %unset : vector<2xi32>
        %x = vector.extract %pair[1] : i32 from vector<2xi32>
        joinir.switch %x : i32
        case 0, 32 { memref.store %i, %data[%lane] : memref<32xi32> }
        case 16 { memref.store %x, %data[%lane] : memref<32xi32> }
        default {}
        %next = arith.addi %i, %c16 overflow<nsw> : i32
        joinir.continue %cannotWrap(%next : i32)
      }
      gpu.return
    }
  }
}
