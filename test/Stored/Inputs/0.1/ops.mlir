// Every op, type and attribute of JoinIR 0.1. The result is 1242.
memref.global "private" constant @text : memref<6xi8> = dense<[52, 50, 32, 97, 98, 33]>

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 6 : index
  %zero = arith.constant 0 : i64
  %hundred = arith.constant 100 : i64
  %thousand = arith.constant 1000 : i64
  %text = memref.get_global @text : memref<6xi8>
  %copy = memref.alloca() : memref<6xi8>

  %end, %number = joinir.scan immutable %c0 to %size (%c = %text : memref<6xi8>)
      accumulate(%zero * 10 : i64) {
    %isDigit = joinir.in_set %c, <"0-9"> : i8
    %wide = arith.extui %c : i8 to i64
    %c48 = arith.constant 48 : i64
    %digit = arith.subi %wide, %c48 : i64
    joinir.yield %isDigit, %digit : i1, i64
  }
  %first = joinir.scan backward %size to %c0
      (%x = %text : memref<6xi8>, %y = %text[%c0] : memref<6xi8>)
      store(%copy[%c0] : memref<6xi8>) {
    %other = joinir.in_set %x, <not "0-9"> : i8
    joinir.yield %other, %y : i1, i8
  }

  %total = joinir.var "total" : i64
  joinir.set %total, %number : i64
  %result = joinir.join %return -> i64 {
    %stop = joinir.loop %bytes(%i = %first : index) -> index {
      %done = arith.cmpi uge, %i, %size : index
      joinir.if %done {
        joinir.break %bytes(%i : index)
      }
      %byte = memref.load %copy[%i] : memref<6xi8>
      %next = arith.addi %i, %c1 : index
      %worth = joinir.switch %byte : i8 -> i64
      case 97, 98 {
        joinir.yield %hundred : i64
      }
      case 33 {
        joinir.yield %thousand : i64
      }
      default {
        joinir.continue %bytes(%next : index)
      }
      %before = joinir.get %total : i64
      %after = arith.addi %before, %worth : i64
      joinir.set %total, %after : i64
      joinir.continue %bytes(%next : index)
    }
    %sum = joinir.get %total : i64
    joinir.jump %return(%sum : i64)
  }
  return %result : i64
}
