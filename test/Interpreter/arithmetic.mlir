// RUN: joinir-run %s --check | FileCheck %s --match-full-lines

func.func @main() {
  %m7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %c100 = arith.constant 100 : i8
  %far = index.constant -9
  %zero = index.constant 0
  %half = arith.constant -2.5 : f64
  %two = arith.constant 2.0 : f64
  %nan = arith.constant 0x7FF8000000000000 : f64
  %false = arith.constant false
  %poison = ub.poison : i8

  %0 = arith.divsi %m7, %c2 : i8
  vector.print %0 : i8        // CHECK: -3
  %1 = arith.divui %m7, %c2 : i8
  vector.print %1 : i8        // CHECK-NEXT: 124
  %2 = arith.remsi %m7, %c2 : i8
  vector.print %2 : i8        // CHECK-NEXT: -1
  %3 = arith.remui %m7, %c2 : i8
  vector.print %3 : i8        // CHECK-NEXT: 1
  %4 = arith.ceildivsi %m7, %c2 : i8
  vector.print %4 : i8        // CHECK-NEXT: -3
  %5 = arith.ceildivui %m7, %c2 : i8
  vector.print %5 : i8        // CHECK-NEXT: 125
  %6 = arith.floordivsi %m7, %c2 : i8
  vector.print %6 : i8        // CHECK-NEXT: -4
  %7 = arith.muli %c100, %c2 : i8
  vector.print %7 : i8        // CHECK-NEXT: -56
  %8 = arith.shrsi %m7, %c2 : i8
  vector.print %8 : i8        // CHECK-NEXT: -2
  %9 = arith.shrui %m7, %c2 : i8
  vector.print %9 : i8        // CHECK-NEXT: 62
  %10 = arith.shli %m7, %c2 : i8
  vector.print %10 : i8       // CHECK-NEXT: -28
  %11 = arith.minsi %m7, %c2 : i8
  vector.print %11 : i8       // CHECK-NEXT: -7
  %12 = arith.minui %m7, %c2 : i8
  vector.print %12 : i8       // CHECK-NEXT: 2
  %13 = arith.extui %m7 : i8 to i32
  vector.print %13 : i32      // CHECK-NEXT: 249
  %14 = arith.cmpi ult, %m7, %c2 : i8
  vector.print %14 : i1       // CHECK-NEXT: 0
  %15 = math.cttz %c100 : i8
  vector.print %15 : i8       // CHECK-NEXT: 2
  %16 = math.ctlz %c100 : i8
  vector.print %16 : i8       // CHECK-NEXT: 1
  %17 = math.ctpop %c100 : i8
  vector.print %17 : i8       // CHECK-NEXT: 3
  %18 = index.castu %m7 : i8 to index
  vector.print %18 : index    // CHECK-NEXT: 249
  %19 = index.cmp slt(%far, %zero)
  vector.print %19 : i1       // CHECK-NEXT: 1
  %20 = arith.uitofp %m7 : i8 to f32
  vector.print %20 : f32      // CHECK-NEXT: 249
  %21 = arith.fptosi %half : f64 to i8
  vector.print %21 : i8       // CHECK-NEXT: -2
  %22 = arith.remf %half, %two : f64
  vector.print %22 : f64      // CHECK-NEXT: -0.5
  %23 = arith.maxnumf %nan, %two : f64
  vector.print %23 : f64      // CHECK-NEXT: 2
  %24 = arith.cmpf ult, %nan, %two : f64
  vector.print %24 : i1       // CHECK-NEXT: 1
  %25 = arith.select %false, %poison, %c2 : i8
  vector.print %25 : i8       // CHECK-NEXT: 2

  %low, %high = arith.mului_extended %m7, %c100 : i8
  vector.print %low : i8      // CHECK-NEXT: 68
  vector.print %high : i8     // CHECK-NEXT: 97
  vector.print str "done\n"   // CHECK-NEXT: done
  return
}
