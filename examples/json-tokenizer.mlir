// A JSON tokenizer that returns a checksum of its tokens. Every loop is plain
// scalar code; --joinir-to-llvm turns the blank, string and digit loops into
// vector scans.
//
//   ./dev run examples/json-tokenizer.mlir --input examples/orchard.json

// Folds a token into the checksum.
func.func private @mix(%hash: i64, %token: i64) -> i64 {
  %c5 = arith.constant 5 : i64
  %c59 = arith.constant 59 : i64
  %high = arith.shli %hash, %c5 : i64
  %low = arith.shrui %hash, %c59 : i64
  %rotated = arith.ori %high, %low : i64
  %mixed = arith.addi %rotated, %token : i64
  return %mixed : i64
}

func.func private @either(%byte: i8, %a: i8, %b: i8) -> i1 {
  %isA = arith.cmpi eq, %byte, %a : i8
  %isB = arith.cmpi eq, %byte, %b : i8
  %either = arith.ori %isA, %isB : i1
  return %either : i1
}

// The byte at %i, or 0 past the end.
func.func private @peek(%text: memref<?xi8>, %size: index, %i: index) -> i8 {
  %inside = arith.cmpi ult, %i, %size : index
  %byte = joinir.if %inside -> i8 {
    %loaded = memref.load %text[%i] : memref<?xi8>
    joinir.yield %loaded : i8
  } else {
    %none = arith.constant 0 : i8
    joinir.yield %none : i8
  }
  return %byte : i8
}

func.func private @skip_blanks(%text: memref<?xi8>, %size: index, %start: index) -> index {
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %tab = arith.constant 9 : i8
  %lf = arith.constant 10 : i8
  %cr = arith.constant 13 : i8
  %end = joinir.loop %blanks(%i = %start : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %blanks(%i : index)
    }
    %byte = memref.load %text[%i] : memref<?xi8>
    %isGap = func.call @either(%byte, %space, %tab) : (i8, i8, i8) -> i1
    %isLineEnd = func.call @either(%byte, %lf, %cr) : (i8, i8, i8) -> i1
    %isBlank = arith.ori %isGap, %isLineEnd : i1
    joinir.if %isBlank {
      %next = arith.addi %i, %c1 : index
      joinir.continue %blanks(%next : index)
    }
    joinir.break %blanks(%i : index)
  }
  return %end : index
}

// Reads a string from just past its opening quote. Its escapes and its length
// go into the checksum.
func.func private @string(%text: memref<?xi8>, %size: index, %start: index, %seed: i64) -> (index, i64) {
  %c1 = arith.constant 1 : index
  %quote = arith.constant 34 : i8
  %backslash = arith.constant 92 : i8
  %space = arith.constant 32 : i8
  %end, %escapes = joinir.loop %characters(%i = %start : index, %hash = %seed : i64) -> (index, i64) {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %characters(%i, %hash : index, i64)
    }
    %byte = memref.load %text[%i] : memref<?xi8>
    %next = arith.addi %i, %c1 : index
    %isEscape = arith.cmpi eq, %byte, %backslash : i8
    joinir.if %isEscape {
      %isCut = arith.cmpi uge, %next, %size : index
      joinir.if %isCut {
        joinir.break %characters(%i, %hash : index, i64)
      }
      %escaped = memref.load %text[%next] : memref<?xi8>
      %token = arith.extui %escaped : i8 to i64
      %mixed = func.call @mix(%hash, %token) : (i64, i64) -> i64
      %after = arith.addi %next, %c1 : index
      joinir.continue %characters(%after, %mixed : index, i64)
    }
    %isQuote = arith.cmpi eq, %byte, %quote : i8
    %isControl = arith.cmpi ult, %byte, %space : i8
    %ends = arith.ori %isQuote, %isControl : i1
    joinir.if %ends {
      joinir.break %characters(%i, %hash : index, i64)
    }
    joinir.continue %characters(%next, %hash : index, i64)
  }
  %length = arith.subi %end, %start : index
  %token = arith.index_castui %length : index to i64
  %mixed = func.call @mix(%escapes, %token) : (i64, i64) -> i64
  %after = arith.addi %end, %c1 : index
  return %after, %mixed : index, i64
}

func.func private @digits(%text: memref<?xi8>, %size: index, %start: index) -> (index, i64) {
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %zero = arith.constant 48 : i8
  %end, %number = joinir.loop %digits(%i = %start : index, %value = %none : i64) -> (index, i64) {
    %byte = func.call @peek(%text, %size, %i) : (memref<?xi8>, index, index) -> i8
    %offset = arith.subi %byte, %zero : i8
    %digit = arith.extui %offset : i8 to i64
    %isOther = arith.cmpi uge, %digit, %ten : i64
    joinir.if %isOther {
      joinir.break %digits(%i, %value : index, i64)
    }
    %scaled = arith.muli %value, %ten : i64
    %sum = arith.addi %scaled, %digit : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %digits(%next, %sum : index, i64)
  }
  return %end, %number : index, i64
}

// Reads a number from its first digit: the whole part times %sign, then the
// fraction and the exponent if they are there.
func.func private @number(%text: memref<?xi8>, %size: index, %start: index, %sign: i64, %seed: i64) -> (index, i64) {
  %c1 = arith.constant 1 : index
  %dot = arith.constant 46 : i8
  %lowerE = arith.constant 101 : i8
  %upperE = arith.constant 69 : i8
  %plus = arith.constant 43 : i8
  %minus = arith.constant 45 : i8
  %wholeEnd, %whole = func.call @digits(%text, %size, %start) : (memref<?xi8>, index, index) -> (index, i64)
  %signed = arith.muli %whole, %sign : i64
  %withWhole = func.call @mix(%seed, %signed) : (i64, i64) -> i64

  %afterWhole = func.call @peek(%text, %size, %wholeEnd) : (memref<?xi8>, index, index) -> i8
  %hasFraction = arith.cmpi eq, %afterWhole, %dot : i8
  %i, %hash = joinir.if %hasFraction -> (index, i64) {
    %first = arith.addi %wholeEnd, %c1 : index
    %end, %fraction = func.call @digits(%text, %size, %first) : (memref<?xi8>, index, index) -> (index, i64)
    %mixed = func.call @mix(%withWhole, %fraction) : (i64, i64) -> i64
    joinir.yield %end, %mixed : index, i64
  } else {
    joinir.yield %wholeEnd, %withWhole : index, i64
  }

  %afterFraction = func.call @peek(%text, %size, %i) : (memref<?xi8>, index, index) -> i8
  %hasExponent = func.call @either(%afterFraction, %lowerE, %upperE) : (i8, i8, i8) -> i1
  %result:2 = joinir.if %hasExponent -> (index, i64) {
    %next = arith.addi %i, %c1 : index
    %byte = func.call @peek(%text, %size, %next) : (memref<?xi8>, index, index) -> i8
    %hasSign = func.call @either(%byte, %plus, %minus) : (i8, i8, i8) -> i1
    %pastSign = arith.addi %next, %c1 : index
    %first = arith.select %hasSign, %pastSign, %next : index
    %end, %exponent = func.call @digits(%text, %size, %first) : (memref<?xi8>, index, index) -> (index, i64)
    %mixed = func.call @mix(%hash, %exponent) : (i64, i64) -> i64
    joinir.yield %end, %mixed : index, i64
  } else {
    joinir.yield %i, %hash : index, i64
  }
  return %result#0, %result#1 : index, i64
}

// If %word, which holds %length bytes from its lowest up, stands at %start: its
// end and %token. Otherwise the first byte is a token by itself.
func.func private @keyword(%text: memref<?xi8>, %size: index, %start: index, %word: i64, %length: index, %token: i64) -> (index, i64) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : i64
  %end = arith.addi %start, %length : index
  %result:2 = joinir.join %return -> (index, i64) {
    joinir.loop %letters(%i = %start : index, %rest = %word : i64) {
      %done = arith.cmpi eq, %i, %end : index
      joinir.if %done {
        joinir.jump %return(%end, %token : index, i64)
      }
      %byte = func.call @peek(%text, %size, %i) : (memref<?xi8>, index, index) -> i8
      %letter = arith.trunci %rest : i64 to i8
      %differs = arith.cmpi ne, %byte, %letter : i8
      joinir.if %differs {
        joinir.break %letters
      }
      %next = arith.addi %i, %c1 : index
      %shifted = arith.shrui %rest, %c8 : i64
      joinir.continue %letters(%next, %shifted : index, i64)
    }
    %first = memref.load %text[%start] : memref<?xi8>
    %alone = arith.extui %first : i8 to i64
    %next = arith.addi %start, %c1 : index
    joinir.jump %return(%next, %alone : index, i64)
  }
  return %result#0, %result#1 : index, i64
}

func.func @main(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %empty = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %negative = arith.constant -1 : i64
  %true = arith.constant 0x65757274 : i64
  %false = arith.constant 0x65736c6166 : i64
  %null = arith.constant 0x6c6c756e : i64
  %checksum = joinir.loop %tokens(%cursor = %c0 : index, %hash = %empty : i64) -> i64 {
    %i = func.call @skip_blanks(%text, %size, %cursor) : (memref<?xi8>, index, index) -> index
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %tokens(%hash : i64)
    }
    %byte = memref.load %text[%i] : memref<?xi8>
    %next = arith.addi %i, %c1 : index
    %end, %token = joinir.switch %byte : i8 -> (index, i64)
    case 34 {  // "
      %after, %mixed = func.call @string(%text, %size, %next, %hash) : (memref<?xi8>, index, index, i64) -> (index, i64)
      joinir.continue %tokens(%after, %mixed : index, i64)
    }
    case 45 {  // -
      %after, %mixed = func.call @number(%text, %size, %next, %negative, %hash) : (memref<?xi8>, index, index, i64, i64) -> (index, i64)
      joinir.continue %tokens(%after, %mixed : index, i64)
    }
    case 48, 49, 50, 51, 52, 53, 54, 55, 56, 57 {  // 0-9
      %after, %mixed = func.call @number(%text, %size, %i, %one, %hash) : (memref<?xi8>, index, index, i64, i64) -> (index, i64)
      joinir.continue %tokens(%after, %mixed : index, i64)
    }
    case 116 {  // t
      %word:2 = func.call @keyword(%text, %size, %i, %true, %c4, %one) : (memref<?xi8>, index, index, i64, index, i64) -> (index, i64)
      joinir.yield %word#0, %word#1 : index, i64
    }
    case 102 {  // f
      %word:2 = func.call @keyword(%text, %size, %i, %false, %c5, %two) : (memref<?xi8>, index, index, i64, index, i64) -> (index, i64)
      joinir.yield %word#0, %word#1 : index, i64
    }
    case 110 {  // n
      %word:2 = func.call @keyword(%text, %size, %i, %null, %c4, %three) : (memref<?xi8>, index, index, i64, index, i64) -> (index, i64)
      joinir.yield %word#0, %word#1 : index, i64
    }
    default {
      %punctuation = arith.extui %byte : i8 to i64
      joinir.yield %next, %punctuation : index, i64
    }
    %mixed = func.call @mix(%hash, %token) : (i64, i64) -> i64
    joinir.continue %tokens(%end, %mixed : index, i64)
  }
  return %checksum : i64
}
