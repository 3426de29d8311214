//===- DecisionTrees.cpp - Conditions that make each test once ------------===//
// The conditions of a trip repeat the same tests many times over. This builds
// an ordered binary decision diagram out of terms, which are interned already.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/Symbolic/DecisionTrees.h"

#include <bitset>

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

SmallVector<Assumption> joinir::getNeededTests(TermRef condition) {
  constexpr unsigned maxTests = 64;
  // Two bits for each test. What cannot hold needs them all.
  using Needs = std::bitset<2 * maxTests>;
  SmallVector<TermRef> tests = getTests(condition);
  tests.truncate(std::min<size_t>(tests.size(), maxTests));
  DenseMap<TermRef, std::array<Needs, 2>> known;
  for (auto [index, test] : llvm::enumerate(tests))
    known[test] = {Needs().set(2 * index), Needs().set(2 * index + 1)};
  // Gives what `term` needs to be false, and to be true.
  auto get = [&](auto &get, TermRef term) -> std::array<Needs, 2> {
    if (auto found = known.find(term); found != known.end())
      return found->second;
    std::array<Needs, 2> needs;
    if (term->kind == Term::Constant) {
      needs[term->isFalse()].set();
    } else if (term->isNot()) {
      needs = get(get, term->operands[0]);
      std::swap(needs[0], needs[1]);
    } else if (term->is(Opcode::Select)) {
      auto choice = get(get, term->operands[0]),
           a = get(get, term->operands[1]), b = get(get, term->operands[2]);
      for (bool truth : {false, true})
        needs[truth] = (choice[1] | a[truth]) & (choice[0] | b[truth]);
    }
    return known[term] = needs;
  };
  Needs needs = get(get, condition)[1];
  SmallVector<Assumption> needed;
  for (auto [index, test] : llvm::enumerate(tests))
    if (needs[2 * index] != needs[2 * index + 1])
      needed.push_back({test, needs[2 * index + 1]});
  return needed;
}

namespace {
class TreeBuilder {
public:
  TreeBuilder(Terms &terms, TermRef condition, TermRef byte) : terms(terms) {
    for (TermRef test : getTests(condition))
      if (!byte || test->getByte() != byte) {
        // The negation of a test on another byte is a table of its own.
        unsigned rank = ranks.size();
        if (test->kind == Term::Table)
          rank =
              ranks.try_emplace(terms.negate(test), ranks.lookup_or(test, rank))
                  .first->second;
        ranks.try_emplace(test, rank);
      }
  }

  TermRef build(TermRef condition);
  bool isTooLarge() const { return choices.size() > maxChoices; }

private:
  /// The rank of the test that `tree` makes first, which for a leaf is last.
  unsigned getRank(TermRef tree) const {
    return tree->kind == Term::Constant
               ? UINT_MAX
               : ranks.lookup_or(getTest(tree), UINT_MAX);
  }
  static TermRef getTest(TermRef tree) {
    return tree->isNot() || tree->is(Opcode::Select) ? tree->operands[0] : tree;
  }
  TermRef choose(TermRef condition, TermRef a, TermRef b);

  Terms &terms;
  DenseMap<TermRef, unsigned> ranks;
  DenseMap<TermRef, TermRef> trees;
  DenseMap<std::tuple<TermRef, TermRef, TermRef>, TermRef> choices;
};
} // namespace

TermRef TreeBuilder::choose(TermRef condition, TermRef a, TermRef b) {
  if (condition->kind == Term::Constant || a == b || isTooLarge())
    return terms.select(condition, a, b);
  std::array parts = {condition, a, b};
  std::array own = {getRank(condition), getRank(a), getRank(b)};
  const unsigned *lowest = llvm::min_element(own);
  if (*lowest == UINT_MAX)
    return terms.select(condition, a, b);
  if (TermRef found = choices.lookup({condition, a, b}))
    return found;
  TermRef first = getTest(parts[lowest - own.begin()]);
  auto given = [&](bool truth) {
    std::array branches = parts;
    for (auto [tree, rank] : llvm::zip(branches, own))
      if (rank == *lowest) {
        bool holds = truth == (getTest(tree) == first);
        tree = tree->is(Opcode::Select) ? tree->operands[holds ? 1 : 2]
                                        : terms.boolean(holds != tree->isNot());
      }
    return choose(branches[0], branches[1], branches[2]);
  };
  TermRef ifTrue = given(true),
          tree = terms.select(first, ifTrue, given(false));
  return choices[{condition, a, b}] = tree;
}

TermRef TreeBuilder::build(TermRef condition) {
  if (!condition->isNot() && !condition->is(Opcode::Select))
    return condition;
  if (TermRef found = isTooLarge() ? condition : trees.lookup(condition))
    return found;
  auto parts = llvm::map_to_vector<3>(
      condition->operands, [&](TermRef part) { return build(part); });
  TermRef tree = condition->isNot() ? choose(parts[0], terms.boolean(false),
                                             terms.boolean(true))
                                    : choose(parts[0], parts[1], parts[2]);
  return trees[condition] = tree;
}

TermRef joinir::asDecisionTree(Terms &terms, TermRef condition, TermRef byte) {
  if (TermRef found = terms.decisionTrees.lookup({condition, byte}))
    return found;
  TreeBuilder builder(terms, condition, byte);
  TermRef tree = builder.build(condition);
  return terms.decisionTrees[{condition, byte}] =
             builder.isTooLarge() ? condition : tree;
}
