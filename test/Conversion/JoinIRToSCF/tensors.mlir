// RUN: joinir-opt %s --convert-joinir-to-scf -o %t
// RUN: mlir-opt %t --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.copy
// RUN: joinir-opt %s --joinir-to-scf \
// RUN:   | mlir-opt --canonicalize --cse --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.copy
// RUN: joinir-opt %s --joinir-to-scf=early-exit=for \
// RUN:   | mlir-opt --canonicalize --cse --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.copy

func.func private @test(index) -> i1

// CHECK-LABEL: func @counted_with_continue(
//       CHECK:   memref.store
func.func @counted_with_continue(%in: tensor<?xf32>, %n: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = joinir.loop %l(%i = %c0 : index, %t = %in : tensor<?xf32>) -> tensor<?xf32> {
    %done = arith.cmpi uge, %i, %n : index
    joinir.if %done {
      joinir.break %l(%t : tensor<?xf32>)
    }
    %next = arith.addi %i, %c1 : index
    %skip = func.call @test(%i) : (index) -> i1
    joinir.if %skip {
      joinir.continue %l(%next, %t : index, tensor<?xf32>)
    }
    %new = tensor.insert %x into %t[%i] : tensor<?xf32>
    joinir.continue %l(%next, %new : index, tensor<?xf32>)
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @break_between_two_writes(
// CHECK-COUNT-2: memref.store
func.func @break_between_two_writes(%in: tensor<?xf32>, %n: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = joinir.loop %l(%i = %c0 : index, %t = %in : tensor<?xf32>) -> tensor<?xf32> {
    %done = arith.cmpi uge, %i, %n : index
    joinir.if %done {
      joinir.break %l(%t : tensor<?xf32>)
    }
    %first = tensor.insert %x into %t[%i] : tensor<?xf32>
    %stop = func.call @test(%i) : (index) -> i1
    joinir.if %stop {
      joinir.break %l(%first : tensor<?xf32>)
    }
    %next = arith.addi %i, %c1 : index
    %second = tensor.insert %x into %first[%next] : tensor<?xf32>
    joinir.continue %l(%next, %second : index, tensor<?xf32>)
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @return_that_drops_the_tensor(
// CHECK-COUNT-2: memref.store
func.func @return_that_drops_the_tensor(%in: tensor<?xf32>, %n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = joinir.join %return -> f32 {
    %out = joinir.loop %l(%i = %c0 : index, %t = %in : tensor<?xf32>) -> tensor<?xf32> {
      %done = arith.cmpi uge, %i, %n : index
      joinir.if %done {
        joinir.break %l(%t : tensor<?xf32>)
      }
      %next = arith.addi %i, %c1 : index
      %write = func.call @test(%i) : (index) -> i1
      %merged = joinir.if %write -> tensor<?xf32> {
        %new = tensor.insert %x into %t[%i] : tensor<?xf32>
        joinir.yield %new : tensor<?xf32>
      } else {
        %fail = func.call @test(%next) : (index) -> i1
        joinir.if %fail {
          joinir.jump %return(%x : f32)
        }
        joinir.yield %t : tensor<?xf32>
      }
      %skip = func.call @test(%n) : (index) -> i1
      joinir.if %skip {
        joinir.continue %l(%next, %merged : index, tensor<?xf32>)
      }
      %last = tensor.insert %x into %merged[%next] : tensor<?xf32>
      joinir.continue %l(%next, %last : index, tensor<?xf32>)
    }
    %first = tensor.extract %out[%c0] : tensor<?xf32>
    joinir.jump %return(%first : f32)
  }
  return %r : f32
}

// CHECK-LABEL: func @two_tensors_out_of_two_loops(
// CHECK-COUNT-2: memref.store
func.func @two_tensors_out_of_two_loops(%inA: tensor<8xf32>, %inB: tensor<8xf32>, %x: f32)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = joinir.loop %rows(%i = %c0 : index, %a = %inA : tensor<8xf32>, %b = %inB : tensor<8xf32>)
      -> (tensor<8xf32>, tensor<8xf32>) {
    %done = func.call @test(%i) : (index) -> i1
    joinir.if %done {
      joinir.break %rows(%b, %a : tensor<8xf32>, tensor<8xf32>)
    }
    %row = joinir.loop %columns(%j = %c0 : index, %c = %b : tensor<8xf32>) -> tensor<8xf32> {
      %rowDone = func.call @test(%j) : (index) -> i1
      joinir.if %rowDone {
        joinir.break %columns(%c : tensor<8xf32>)
      }
      %new = tensor.insert %x into %c[%j] : tensor<8xf32>
      %right = arith.addi %j, %c1 : index
      %found = func.call @test(%right) : (index) -> i1
      joinir.if %found {
        joinir.break %rows(%new, %a : tensor<8xf32>, tensor<8xf32>)
      }
      joinir.continue %columns(%right, %new : index, tensor<8xf32>)
    }
    %marked = tensor.insert %x into %a[%i] : tensor<8xf32>
    %below = arith.addi %i, %c1 : index
    joinir.continue %rows(%below, %marked, %row : index, tensor<8xf32>, tensor<8xf32>)
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: func @slice_held_across_an_exit(
//       CHECK:   linalg.fill
func.func @slice_held_across_an_exit(%in: tensor<64xf32>, %n: index, %x: f32) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %r = joinir.loop %l(%i = %c0 : index, %t = %in : tensor<64xf32>) -> tensor<64xf32> {
    %done = arith.cmpi uge, %i, %n : index
    joinir.if %done {
      joinir.break %l(%t : tensor<64xf32>)
    }
    %slice = tensor.extract_slice %t[%i] [4] [1] : tensor<64xf32> to tensor<4xf32>
    %stop = func.call @test(%i) : (index) -> i1
    joinir.if %stop {
      joinir.break %l(%t : tensor<64xf32>)
    }
    %filled = linalg.fill ins(%x : f32) outs(%slice : tensor<4xf32>) -> tensor<4xf32>
    %new = tensor.insert_slice %filled into %t[%i] [4] [1] : tensor<4xf32> into tensor<64xf32>
    %next = arith.addi %i, %c4 : index
    joinir.continue %l(%next, %new : index, tensor<64xf32>)
  }
  return %r : tensor<64xf32>
}
