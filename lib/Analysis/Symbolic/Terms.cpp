//===- Terms.cpp - Interning and folding terms ----------------------------===//

#include "joinir/Analysis/Symbolic/Terms.h"

#include "CharacterClasses.h"
#include "ConstantTables.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::joinir;

/// Past this many terms a graph stops growing by distributing over selects.
static constexpr unsigned maxDistributedTerms = 1 << 15;

Terms::Terms(MLIRContext *context, SymbolTableCollection &symbols)
    : symbols(symbols), context(context) {
  for (bool truth : {false, true})
    truths[truth] = constant(IntegerType::get(context, 1), truth);
}

bool Terms::NodeInfo::isEqual(const Node *a, const Node *b) {
  if (a == b || b == getEmptyKey() || b == getTombstoneKey() ||
      a->hash != b->hash)
    return a == b;
  auto getKey = [](const Node *node) {
    const Term &term = node->term;
    return std::tie(term.kind, term.integer.opcode, term.integer.predicate,
                    term.type, term.number, term.operands, term.table,
                    node->identity);
  };
  return getKey(a) == getKey(b);
}

Terms::Node &Terms::intern(const Term &term) {
  Node candidate{term};
  if (term.kind == Term::Outer)
    candidate.identity = {term.value.getAsOpaquePointer()};
  if (term.kind == Term::Pure || term.kind == Term::Append) {
    Operation *op = term.value.getDefiningOp();
    candidate.identity = {op->getName().getAsOpaquePointer(),
                          op->getRawDictionaryAttrs().getAsOpaquePointer(),
                          op->getPropertiesAsAttribute().getAsOpaquePointer()};
  }
  auto hashBytes = [](auto array) {
    return llvm::xxh3_64bits(
        ArrayRef(reinterpret_cast<const uint8_t *>(array.begin()),
                 reinterpret_cast<const uint8_t *>(array.end())));
  };
  candidate.hash =
      llvm::hash_combine(term.kind, term.integer.opcode, term.type, term.number,
                         candidate.identity[0], hashBytes(term.operands),
                         term.table.empty() ? 0 : hashBytes(term.table));
  if (auto found = nodes.find(&candidate); found != nodes.end())
    return **found;

  auto *node = new (allocator) Node(candidate);
  Term &own = node->term;
  own.operands = own.operands.copy(allocator);
  own.table = own.table.copy(allocator);
  own.width = getIntegerWidth(own.type);
  own.reads = own.kind == Term::Read || own.kind == Term::Unknown;
  if (own.kind == Term::Table)
    own.set = ByteSet::where([&](unsigned at) { return own.table[at] != 0; });
  for (TermRef operand : own.operands) {
    own.carriers |= operand->carriers;
    own.reads |= operand->reads;
  }
  nodes.insert(node);
  return *node;
}

TermRef Terms::constant(Type type, uint64_t number) {
  number &= llvm::maskTrailingOnes<uint64_t>(getIntegerWidth(type));
  return &intern({Term::Constant, type, {}, {}, number}).term;
}

/// `value` as a constant, or as selects between constants; otherwise null.
/// Inlining leaves arithmetic on constants, and an option may choose a mask.
TermRef Terms::getChoiceOfConstants(Value value, unsigned depth) {
  unsigned width = getIntegerWidth(value.getType());
  if (!width || width > maxWidth)
    return nullptr;
  if (std::optional<APInt> known = getConstantInteger(value))
    return constant(value.getType(), known->getZExtValue());
  std::optional<IntegerOp> op = decodeIntegerOp(value.getDefiningOp());
  if (!op || depth == 0)
    return nullptr;
  SmallVector<TermRef, 3> operands;
  for (Value operand : value.getDefiningOp()->getOperands()) {
    TermRef known = getChoiceOfConstants(operand, depth - 1);
    if (!known && !operand.getType().isInteger(1))
      return nullptr;
    operands.push_back(
        known ? known
              : &intern({Term::Outer, operand.getType(), {}, operand}).term);
  }
  Type type = value.getType();
  TermRef result =
      operands.size() == 1 && operands[0]->isBoolean()
          ? select(operands[0],
                   constant(type, op->opcode == Opcode::CastS ? -1 : 1),
                   constant(type, 0))
          : integer(*op, type, operands);
  return result->kind == Term::Constant ||
                 (result->is(Opcode::Select) && width > 1)
             ? result
             : nullptr;
}

TermRef Terms::outer(Value value) {
  TermRef known = getChoiceOfConstants(value, /*depth=*/4);
  return known ? known
               : &intern({Term::Outer, value.getType(), {}, value}).term;
}

TermRef Terms::carrier(Value value, unsigned index) {
  assert(index < maxCarriers);
  Term term{Term::Carrier, value.getType(), {}, value, index};
  term.carriers = uint64_t(1) << index;
  return &intern(term).term;
}

TermRef Terms::unknown(Value value, Type type) {
  return &intern({Term::Unknown,
                  type ? type : value.getType(),
                  {},
                  value,
                  numUnknowns++})
              .term;
}

TermRef Terms::read(Type type, ArrayRef<TermRef> place, Value site,
                    bool isField) {
  Node &node = intern({Term::Read, type, place, site, isField});
  if (!node.folded) {
    TermRef entry = isField ? nullptr : foldByEvaluating(&node.term);
    node.folded = entry ? entry : &node.term;
  }
  return node.folded;
}

TermRef Terms::like(Term::Kind kind, Value result, ArrayRef<TermRef> operands) {
  Node &node = intern({kind, result.getType(), operands, result,
                       llvm::cast<OpResult>(result).getResultNumber()});
  if (!node.folded) {
    TermRef evaluated = foldByEvaluating(&node.term);
    node.folded = evaluated ? evaluated : &node.term;
  }
  return node.folded;
}

TermRef Terms::integer(IntegerOp op, Type type, ArrayRef<TermRef> operands) {
  Node &node =
      intern({Term::Integer, type, operands, {}, 0, {op.opcode, op.predicate}});
  if (!node.folded)
    node.folded = fold(&node.term);
  return node.folded;
}

TermRef Terms::rebuild(TermRef term, ArrayRef<TermRef> operands) {
  if (operands == term->operands)
    return term;
  if (term->kind == Term::Integer)
    return integer(term->integer, term->type, operands);
  if (term->kind == Term::Read)
    return read(term->type, operands, term->value, term->isField());
  if (term->kind != Term::Table)
    return like(term->kind, term->value, operands);
  // The byte may have turned out to be a constant, or to be in a table itself.
  TermRef byte = operands[0];
  if (byte->kind != Term::Constant && !byte->getByte())
    return unknown(term->operands[0]->value, term->type);
  return tabulate(byte->getByte(), term->type,
                  [&](unsigned at) { return term->table[byte->at(at)]; });
}

TermRef Terms::makeTable(TermRef byte, Type type,
                         MutableArrayRef<uint64_t> table) {
  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(getIntegerWidth(type));
  for (uint64_t &entry : table)
    entry &= mask;
  if (llvm::all_equal(table))
    return constant(type, table[0]);
  if (type == byte->type && llvm::equal(table, llvm::seq<uint64_t>(256)))
    return byte;
  return &intern({Term::Table, type, byte, {}, 0, {}, table}).term;
}

TermRef Terms::foldByEvaluating(TermRef term) {
  if (!term->getWidth() || term->getWidth() > maxWidth)
    return nullptr;
  if (term->kind == Term::Read)
    return readConstantTable(*this, term);
  if (term->kind == Term::Pure)
    return evaluateByFolding(*this, term);
  std::optional<TermRef> byte = getCommonByte(term->operands);
  if (term->kind != Term::Integer || !byte)
    return nullptr;
  ArrayRef<TermRef> of = term->operands;
  if (term->is(Opcode::Select))
    return tabulate(*byte, term->type, [&](unsigned at) {
      return of[of[0]->at(at) ? 1 : 2]->at(at);
    });
  SmallVector<APInt, 3> values;
  for (TermRef operand : term->operands)
    values.emplace_back(operand->getWidth(), 0);
  return tabulate(*byte, term->type, [&](unsigned at) {
    for (auto [value, operand] : llvm::zip(values, term->operands))
      value = operand->at(at);
    // Where the result is undefined, any value is right.
    std::optional<APInt> result =
        evaluate(term->integer, values, term->getWidth());
    return result ? result->getZExtValue() : 0;
  });
}

TermRef Terms::foldSelect(TermRef term) {
  TermRef condition = term->operands[0], a = term->operands[1],
          b = term->operands[2];
  if (condition->kind == Term::Constant)
    return condition->isTrue() ? a : b;
  if (a == b)
    return a;
  if (condition->isNot())
    return select(condition->operands[0], b, a);

  // In each arm the condition is known.
  auto given = [&](TermRef arm, bool truth) {
    if (arm == condition || (arm->isNot() && arm->operands[0] == condition))
      return boolean(truth == (arm == condition));
    if (arm->is(Opcode::Select) && arm->operands[0] == condition)
      return arm->operands[truth ? 1 : 2];
    return arm;
  };
  if (given(a, true) != a || given(b, false) != b)
    return select(condition, given(a, true), given(b, false));
  if (term->isBoolean() && a->kind == Term::Constant &&
      b->kind == Term::Constant)
    return a->isTrue() ? condition : negate(condition);
  return nullptr;
}

TermRef Terms::foldArithmetic(TermRef term) {
  Opcode opcode = term->integer.opcode;
  TermRef a = term->operands.front(), b = term->operands.back();
  if (opcode == Opcode::CastS || opcode == Opcode::CastU) {
    bool undoesCast = (a->is(Opcode::CastS) || a->is(Opcode::CastU)) &&
                      a->operands[0]->type == term->type &&
                      a->getWidth() >= term->getWidth();
    return a->type == term->type ? a : undoesCast ? a->operands[0] : nullptr;
  }
  if (opcode == Opcode::Compare) {
    if (a == b)
      return boolean(
          arith::applyCmpPredicate(term->integer.predicate, APInt(), APInt()));
    if (term->integer.predicate == arith::CmpIPredicate::ne)
      return negate(equals(a, b));
    if (a->kind == Term::Constant)
      return compare(swapOperands(term->integer.predicate), b, a);
    if (term->integer.predicate == arith::CmpIPredicate::eq && a->isBoolean() &&
        b->kind == Term::Constant)
      return b->isTrue() ? a : negate(a);
    if (term->integer.predicate == arith::CmpIPredicate::eq &&
        b->isConstant(0) && a->is(Opcode::CastU) &&
        a->operands[0]->getWidth() < a->getWidth())
      return equals(a->operands[0], uint64_t(0));
    return narrowEquality(term);
  }
  if (term->isBoolean() && (opcode == Opcode::And || opcode == Opcode::Or))
    return opcode == Opcode::And ? both(a, b) : either(a, b);

  bool commutes = llvm::is_contained(
      {Opcode::Add, Opcode::Mul, Opcode::And, Opcode::Or, Opcode::Xor}, opcode);
  if (commutes && a->kind == Term::Constant)
    return binary(opcode, b, a);
  // An entry's address has one offset, however its parts were added.
  if (opcode == Opcode::Add && a->is(Opcode::Add) &&
      a->operands[1]->type == b->type && getCommonByte({a->operands[1], b}))
    return binary(opcode, a->operands[0], binary(opcode, a->operands[1], b));
  if (opcode == Opcode::And && b->kind == Term::Table)
    std::swap(a, b);
  // Only the low byte of a mask matters to a table of bytes.
  if (opcode == Opcode::And && a->kind == Term::Table && a->getWidth() > 8 &&
      *llvm::max_element(a->table) < 256) {
    Type byte = a->getByte()->type;
    return cast(binary(opcode, cast(a, byte), cast(b, byte)), term->type);
  }
  if (b->kind != Term::Constant)
    return nullptr;
  if (opcode == Opcode::Sub)
    return binary(Opcode::Add, a, constant(b->type, -b->number));
  if (opcode == Opcode::Shl && b->number < term->getWidth())
    return binary(Opcode::Mul, a, constant(b->type, uint64_t(1) << b->number));
  if (commutes && b->number == 0)
    return opcode == Opcode::Mul || opcode == Opcode::And ? b : a;
  if (opcode == Opcode::Mul && b->number == 1)
    return a;
  if (commutes && a->is(opcode) && a->operands[1]->kind == Term::Constant)
    return binary(opcode, a->operands[0], binary(opcode, a->operands[1], b));
  return nullptr;
}

/// Compares a widened byte with any other value as bytes, since vectors hold
/// most lanes that way.
TermRef Terms::narrowEquality(TermRef term) {
  TermRef wide = term->operands[0], other = term->operands[1];
  if (wide->kind != Term::Table)
    std::swap(wide, other);
  if (term->integer.predicate != arith::CmpIPredicate::eq ||
      wide->kind != Term::Table || wide->getWidth() <= 8)
    return nullptr;
  Type byteType = wide->getByte()->type;
  TermRef narrow = cast(wide, byteType), otherNarrow = cast(other, byteType);
  for (bool isSigned : {false, true})
    if (cast(narrow, wide->type, isSigned) == wide)
      return both(equals(cast(otherNarrow, wide->type, isSigned), other),
                  equals(narrow, otherNarrow));
  return nullptr;
}

/// f(select(c, a, b), k) is select(c, f(a, k), f(b, k)), which folds further if
/// `a` or `b` is known.
TermRef Terms::foldThroughSelect(TermRef term) {
  // A function of a byte folds with each of two constants, as with a mask that
  // an option chooses.
  bool isSecond = term->operands.size() == 2 && term->operands[0]->getByte();
  TermRef choice = term->operands[isSecond],
          other = term->operands[term->operands.size() - 1 - isSecond];
  if (!choice->is(Opcode::Select) || choice->isBoolean() ||
      nodes.size() > maxDistributedTerms ||
      (other != choice && other->kind != Term::Constant &&
       !(other->getByte() && !choice->reads && !choice->carriers)))
    return nullptr;
  if (llvm::none_of(choice->operands.drop_front(), [](TermRef arm) {
        return arm->kind == Term::Constant || arm->getByte() ||
               arm->is(Opcode::Select);
      }))
    return nullptr;
  auto apply = [&](TermRef arm) {
    SmallVector<TermRef, 2> operands(term->operands);
    operands[isSecond] = arm;
    return rebuild(term, operands);
  };
  return select(choice->operands[0], apply(choice->operands[1]),
                apply(choice->operands[2]));
}

TermRef Terms::fold(TermRef term) {
  bool isSelect = term->is(Opcode::Select);
  TermRef folded = isSelect ? foldSelect(term) : nullptr;
  if (!folded)
    folded = foldByEvaluating(term);
  if (!folded && !isSelect)
    folded = foldArithmetic(term);
  if (!folded && !isSelect)
    folded = foldThroughSelect(term);
  if (!folded)
    folded = foldCharacterClass(*this, term);
  return folded ? folded : term;
}

void mlir::joinir::visitTerms(ArrayRef<TermRef> roots,
                              function_ref<bool(TermRef)> visit) {
  SmallVector<TermRef> worklist(llvm::reverse(roots));
  SmallPtrSet<TermRef, 32> seen;
  while (!worklist.empty()) {
    TermRef term = worklist.pop_back_val();
    if (seen.insert(term).second && visit(term))
      llvm::append_range(worklist, llvm::reverse(term->operands));
  }
}

bool mlir::joinir::anyTerm(ArrayRef<TermRef> roots,
                           function_ref<bool(TermRef)> matches) {
  bool found = false;
  visitTerms(roots, [&](TermRef term) {
    found = found || matches(term);
    return !found;
  });
  return found;
}
