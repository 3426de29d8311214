//===- Terms.h - Symbolic values of one trip of a loop ----------*- C++ -*-===//
// Terms are interned and folded as they are made, so two spellings of a value
// tend to be one pointer. Above all, whatever depends on one byte alone folds
// to its table of 256 values: this is how or-chains, ranges, switches, bit
// tests and constant tables come out the same with no rule of their own.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_TERMS_H
#define JOINIR_ANALYSIS_SYMBOLIC_TERMS_H

#include "joinir/Analysis/IntegerOps.h"
#include "joinir/Support/ByteSet.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::joinir {

struct Term;
using TermRef = const Term *;

struct Term {
  enum Kind : uint8_t {
    /// `number`, zero-extended.
    Constant,
    /// `value`, which is defined outside the loop.
    Outer,
    /// Carrier `number`, which is `value`, as the trip starts. It may be a
    /// cell.
    Carrier,
    /// `table[byte]`, where the byte is the only operand, a `Read`.
    Table,
    /// `integer` on the operands. `Add` also adds bytes to a pointer.
    Integer,
    /// What the pure op that defines `value` gives for these operands.
    Pure,
    /// What memory holds as the trip starts: the operands are a buffer and a
    /// position, or one address, or if `number` is 1 an object and a field.
    Read,
    /// An `AppendOpInterface` op on a base and a piece.
    Append,
    /// Equal to nothing else.
    Unknown,
  };

  Kind kind;
  Type type;
  ArrayRef<TermRef> operands = {};
  Value value = {};
  uint64_t number = 0;
  IntegerOp integer = {};
  ArrayRef<uint64_t> table = {};
  /// Bit `k` is set if the term depends on carrier `k`.
  uint64_t carriers = 0;
  /// Whether carriers and outer values alone do not decide the term.
  bool reads = false;
  /// Of an integer or an `index`; otherwise 0.
  unsigned width = 0;
  /// For a table, the bytes where it is not zero.
  ByteSet set = {};

  bool is(Opcode opcode) const {
    return kind == Integer && integer.opcode == opcode;
  }
  bool isConstant(uint64_t constant) const {
    return kind == Constant && number == constant;
  }
  bool isField() const { return kind == Read && number == 1; }
  bool isTrue() const { return isConstant(1); }
  bool isFalse() const { return isConstant(0); }
  bool isBoolean() const { return width == 1; }
  bool isNot() const {
    return isBoolean() && is(Opcode::Xor) && operands[1]->isTrue();
  }
  unsigned getWidth() const { return width; }
  int64_t getSigned() const { return llvm::SignExtend64(number, getWidth()); }

  /// The byte that alone decides this term, if there is one.
  TermRef getByte() const {
    if (kind == Table)
      return operands[0];
    return kind == Read && width == 8 ? this : nullptr;
  }

  /// For a constant or a function of a byte, its value for `byte`.
  uint64_t at(unsigned byte) const {
    return kind == Constant ? number : kind == Table ? table[byte] : byte;
  }

  /// Prints an expression such as `add(c0, 1)`, in which `c0` is carrier 0.
  void print(raw_ostream &os, unsigned depth = 12) const;

  /// For a constant or a function of a byte, the bytes where it is not zero.
  ByteSet getSet() const {
    if (kind == Constant)
      return number ? ~ByteSet() : ByteSet();
    return kind == Table
               ? set
               : ByteSet::where([](unsigned byte) { return byte != 0; });
  }
};

inline raw_ostream &operator<<(raw_ostream &os, const Term &term) {
  term.print(os);
  return os;
}

/// Makes terms, and owns them.
class Terms {
public:
  Terms(MLIRContext *context, SymbolTableCollection &symbols);

  /// Integers wider than this are not looked into.
  static constexpr unsigned maxWidth = 64;
  static constexpr unsigned maxCarriers = 64;
  /// About a tenth of a second.
  static constexpr unsigned maxEffort = 600000;

  TermRef constant(Type type, uint64_t number);
  TermRef boolean(bool truth) const { return truths[truth]; }
  TermRef outer(Value value);
  TermRef carrier(Value value, unsigned index);
  TermRef unknown(Value value, Type type = {});

  /// A `Read` of `type` at `place`. `site` is what an access there reads or
  /// stores to.
  TermRef read(Type type, ArrayRef<TermRef> place, Value site,
               bool isField = false);

  /// A `Pure` or `Append` term like `result`, on other operands.
  TermRef like(Term::Kind kind, Value result, ArrayRef<TermRef> operands);

  TermRef integer(IntegerOp op, Type type, ArrayRef<TermRef> operands);
  TermRef binary(Opcode opcode, TermRef a, TermRef b) {
    return integer({opcode}, a->type, {a, b});
  }
  /// For a pointer, `step` is in bytes.
  TermRef offset(TermRef term, int64_t step) {
    Type type = term->getWidth() ? term->type : IntegerType::get(context, 64);
    return binary(Opcode::Add, term, constant(type, step));
  }
  TermRef cast(TermRef term, Type type, bool isSigned = false) {
    return integer({isSigned ? Opcode::CastS : Opcode::CastU}, type, term);
  }
  TermRef compare(arith::CmpIPredicate predicate, TermRef a, TermRef b) {
    return integer({Opcode::Compare, predicate}, truths[0]->type, {a, b});
  }
  TermRef equals(TermRef a, TermRef b) {
    return compare(arith::CmpIPredicate::eq, a, b);
  }
  TermRef equals(TermRef a, uint64_t number) {
    return equals(a, constant(a->type, number));
  }
  /// Whether `byte` is one of `bytes`. If it is null, `bytes` is all or none.
  TermRef isIn(TermRef byte, const ByteSet &bytes) {
    return tabulate(byte, truths[0]->type,
                    [&](unsigned at) { return bytes.contains(at); });
  }
  TermRef select(TermRef condition, TermRef a, TermRef b) {
    // Most selects are decided, and need no node to remember that.
    if (condition->kind == Term::Constant || a == b)
      return condition->isTrue() ? a : b;
    return integer({Opcode::Select}, a->type, {condition, a, b});
  }

  /// These short-circuit, so `b` may be poison where `a` decides.
  TermRef both(TermRef a, TermRef b) { return select(a, b, boolean(false)); }
  TermRef either(TermRef a, TermRef b) { return select(a, boolean(true), b); }
  TermRef negate(TermRef a) { return binary(Opcode::Xor, a, boolean(true)); }

  /// `term` on other operands.
  TermRef rebuild(TermRef term, ArrayRef<TermRef> operands);

  /// The function of `byte` that `at` computes.
  template <typename Function>
  TermRef tabulate(TermRef byte, Type type, Function at) {
    if (!byte)
      return constant(type, at(0));
    std::array<uint64_t, 256> table;
    for (unsigned index = 0; index < 256; ++index)
      table[index] = at(index);
    return makeTable(byte, type, table);
  }

  /// A search stops once it has done this much work, in visits of a term.
  /// Making a term counts too.
  bool isExhausted() const { return effort > maxEffort; }
  void spend(uint64_t visits) { effort += visits; }

  SymbolTableCollection &symbols;
  /// What `asDecisionTree` has made, by condition and byte.
  DenseMap<std::pair<TermRef, TermRef>, TermRef> decisionTrees;

private:
  struct Node {
    Term term;
    /// What else tells two terms apart: an outer value, or the name, attributes
    /// and properties of an op.
    std::array<const void *, 3> identity = {};
    unsigned hash = 0;
    /// What `term` folds to, once that is known.
    TermRef folded = nullptr;
  };
  struct NodeInfo : DenseMapInfo<Node *> {
    static unsigned getHashValue(const Node *node) { return node->hash; }
    static bool isEqual(const Node *a, const Node *b);
  };
  Node &intern(const Term &term);
  TermRef fold(TermRef term);
  TermRef foldByEvaluating(TermRef term);
  TermRef makeTable(TermRef byte, Type type, MutableArrayRef<uint64_t> table);
  TermRef foldSelect(TermRef term);
  TermRef foldArithmetic(TermRef term);
  TermRef foldThroughSelect(TermRef term);
  TermRef splitByEntry(TermRef term);
  TermRef narrowEquality(TermRef term);
  TermRef getChoiceOfConstants(Value value, unsigned depth);

  MLIRContext *context;
  llvm::BumpPtrAllocator allocator;
  DenseSet<Node *, NodeInfo> nodes;
  /// Most terms are conditions, and these two are asked for all the time.
  std::array<TermRef, 2> truths;
  uint64_t numUnknowns = 0, effort = 0;
};

unsigned countTerms(TermRef root);

/// Whether any term that `roots` reach satisfies `matches`.
bool anyTerm(ArrayRef<TermRef> roots, function_ref<bool(TermRef)> matches);

/// Calls `visit` once on each term that `roots` reach, parents first, but not
/// on the operands of a term for which it returns false.
void visitTerms(ArrayRef<TermRef> roots, function_ref<bool(TermRef)> visit);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_TERMS_H
