//===- DecisionTrees.cpp - Conditions that make each test once ------------===//
// The conditions of a trip repeat the same tests many times over. This builds
// an ordered binary decision diagram out of terms, which are interned already.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/Symbolic/DecisionTrees.h"

using namespace mlir;
using namespace mlir::joinir;

/// The most choices that are worked out for one condition.
static constexpr unsigned maxChoices = 1024;

SmallVector<TermRef> joinir::getTests(TermRef condition) {
  SmallVector<TermRef> tests;
  visitTerms(condition, [&](TermRef term) {
    if (term->isNot() || term->is(Opcode::Select))
      return true;
    if (term->kind != Term::Constant)
      tests.push_back(term);
    return false;
  });
  return tests;
}

namespace {
class TreeBuilder {
public:
  TreeBuilder(Terms &terms, TermRef condition, TermRef byte) : terms(terms) {
    for (TermRef test : getTests(condition))
      if (!byte || test->getByte() != byte)
        ranks.try_emplace(test, ranks.size());
  }

  TermRef build(TermRef condition);
  bool isTooLarge() const { return choices.size() > maxChoices; }

private:
  /// The test that `tree` makes first, or null for a leaf.
  TermRef getFirst(TermRef tree) const {
    TermRef test =
        tree->isNot() || tree->is(Opcode::Select) ? tree->operands[0] : tree;
    return ranks.contains(test) ? test : nullptr;
  }
  TermRef getBranch(TermRef tree, TermRef test, bool truth);
  TermRef choose(TermRef condition, TermRef a, TermRef b);

  Terms &terms;
  DenseMap<TermRef, unsigned> ranks;
  DenseMap<TermRef, TermRef> trees;
  DenseMap<std::tuple<TermRef, TermRef, TermRef>, TermRef> choices;
};
} // namespace

TermRef TreeBuilder::getBranch(TermRef tree, TermRef test, bool truth) {
  if (getFirst(tree) != test)
    return tree;
  return tree->is(Opcode::Select) ? tree->operands[truth ? 1 : 2]
                                  : terms.boolean(truth != tree->isNot());
}

TermRef TreeBuilder::choose(TermRef condition, TermRef a, TermRef b) {
  TermRef first = nullptr;
  for (TermRef tree : {condition, a, b})
    if (TermRef test = getFirst(tree);
        test && (!first || ranks[test] < ranks[first]))
      first = test;
  if (!first || condition->kind == Term::Constant || a == b || isTooLarge())
    return terms.select(condition, a, b);
  if (TermRef found = choices.lookup({condition, a, b}))
    return found;
  auto given = [&](bool truth) {
    return choose(getBranch(condition, first, truth),
                  getBranch(a, first, truth), getBranch(b, first, truth));
  };
  TermRef ifTrue = given(true),
          tree = terms.select(first, ifTrue, given(false));
  return choices[{condition, a, b}] = tree;
}

TermRef TreeBuilder::build(TermRef condition) {
  if (!condition->isNot() && !condition->is(Opcode::Select))
    return condition;
  if (TermRef found = trees.lookup(condition))
    return found;
  auto parts = llvm::map_to_vector<3>(
      condition->operands, [&](TermRef part) { return build(part); });
  TermRef tree = condition->isNot() ? choose(parts[0], terms.boolean(false),
                                             terms.boolean(true))
                                    : choose(parts[0], parts[1], parts[2]);
  return trees[condition] = tree;
}

TermRef joinir::asDecisionTree(Terms &terms, TermRef condition, TermRef byte) {
  TreeBuilder builder(terms, condition, byte);
  TermRef tree = builder.build(condition);
  return builder.isTooLarge() ? condition : tree;
}
