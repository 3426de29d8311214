//===- Placement.cpp - Where each block's code goes -----------------------===//
// As in Ramsey, "Beyond Relooper" (2022), a block with one forward edge goes
// where that edge starts, and any other after a join in its dominator. Two
// choices make the result read like source code, and keep it shallow:
//
// - What comes after a loop is placed after it, and reached by `break`.
// - Of a branch's arms, the one that stays in the loop, or else the largest,
//   is not nested. A run of exits is then a flat list of `if`s.
//===----------------------------------------------------------------------===//

#include "Placement.h"
#include "Raising.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::joinir::raising {
namespace {

class Placer {
public:
  explicit Placer(Region &region)
      : dominators(dominance.getDomTree(&region)), loops(dominators) {
    for (Block *block :
         llvm::ReversePostOrderTraversal<Block *>(&region.front())) {
      indices[block] = nodes.size();
      Node &node = nodes.emplace_back();
      node.block = block;
      node.branch = decodeBranch(block->getTerminator());
    }
    facts.resize(nodes.size());
  }

  std::vector<Node> run() {
    connect();
    for (Node &node : llvm::drop_begin(nodes)) {
      node.isInline = about(node).forwardArms == 1;
      for (CFGLoop *loop : getLoopsLeft(node))
        about(getNode(loop->getHeader())).exitMerges += !node.isInline;
    }
    for (Node &node : llvm::drop_begin(nodes))
      assignOwner(node);
    // Outer loops go first: an inner one may break to where they put a block.
    for (Node &node : nodes)
      if (node.isHeader && about(node).takesFollowers())
        chooseFollowers(node);
    for (Node &node : nodes) {
      chooseFlatArm(node);
      countDepth(node);
    }
    return std::move(nodes);
  }

private:
  struct Facts {
    unsigned forwardArms = 0;
    /// Of the blocks that this one dominates.
    unsigned size = 1;
    bool holdsLoop = false;
    /// Of a header: the blocks outside the loop whose dominator is inside it.
    SmallVector<Node *, 2> exitChildren;
    /// How many such blocks have several forward edges.
    unsigned exitMerges = 0;

    /// Each follower nests the loop one level deeper. If there would be too
    /// many, the code after each exit stays inside the loop, by its dominator.
    bool takesFollowers() const { return exitMerges <= maxNestedJoins; }
  };

  Node &getNode(Block *block) { return nodes[indices.at(block)]; }
  Facts &about(const Node &node) { return facts[&node - nodes.data()]; }
  Node &getDominator(const Node &node) {
    return getNode(dominators.getNode(node.block)->getIDom()->getBlock());
  }

  void connect() {
    for (Node &node : nodes) {
      for (const Arm &arm : node.branch.arms) {
        Node &target = getNode(arm.target);
        node.targets.push_back(&target);
        if (&target > &node)
          ++about(target).forwardArms;
        else
          target.isHeader = about(target).holdsLoop = true;
      }
    }
    for (Node &node : llvm::reverse(llvm::drop_begin(nodes))) {
      Facts &dominator = about(getDominator(node));
      dominator.size += about(node).size;
      dominator.holdsLoop |= about(node).holdsLoop;
    }
  }

  /// The loops around the dominator of `node` that it is not in, inner first.
  SmallVector<CFGLoop *> getLoopsLeft(const Node &node) {
    SmallVector<CFGLoop *> left;
    for (CFGLoop *loop = loops.getLoopFor(getDominator(node).block);
         loop && !loop->contains(node.block); loop = loop->getParentLoop())
      left.push_back(loop);
    return left;
  }

  void assignOwner(Node &node) {
    Node &dominator = getDominator(node);
    CFGLoop *left = nullptr;
    for (CFGLoop *loop : getLoopsLeft(node))
      if (about(getNode(loop->getHeader())).takesFollowers())
        left = loop;
    if (left)
      about(getNode(left->getHeader())).exitChildren.push_back(&node);
    else if (!node.isInline)
      dominator.merges.push_back(&node);
  }

  /// The block placed elsewhere that most exits of the loop lead to, and their
  /// number. An exit may pass through one block on its way.
  std::pair<Node *, unsigned> findCommonTarget(Node &header) {
    CFGLoop *loop = loops.getLoopFor(header.block);
    llvm::SmallMapVector<Node *, unsigned, 4> counts;
    for (Block *block : loop->blocks()) {
      for (Node *target : getNode(block).targets) {
        if (loop->contains(target->block))
          continue;
        Node *source = &header;
        if (target > source && target->isInline && target->targets.size() == 1)
          source = std::exchange(target, target->targets.front());
        if (target != source && (target < source || !target->isInline))
          ++counts[target];
      }
    }
    // Among equals take the closest: an enclosing header, or the first block.
    auto rank = [&](std::pair<Node *, unsigned> entry) {
      return std::tuple(entry.second, entry.first < &header,
                        -std::abs(entry.first - &header));
    };
    auto *best = llvm::max_element(
        counts, [&](auto &a, auto &b) { return rank(a) < rank(b); });
    return counts.empty() ? std::pair<Node *, unsigned>() : *best;
  }

  void chooseFollowers(Node &header) {
    Node *largest = nullptr;
    auto rank = [&](Node *node) {
      return std::tuple(about(*node).size, !isUnreachable(node->branch.op),
                        &header - &getDominator(*node));
    };
    for (Node *child : about(header).exitChildren) {
      if (!child->isInline ||
          (about(*child).holdsLoop && header.followers.size() < maxNestedJoins))
        header.followers.push_back(child);
      else if (!largest || rank(child) > rank(largest))
        largest = child;
    }

    if (header.followers.empty()) {
      auto [common, count] = findCommonTarget(header);
      if (largest && (count == 0 || about(*largest).size > 1 ||
                      (count == 1 && !isUnreachable(largest->branch.op))))
        header.followers.push_back(largest);
      header.breakTarget = common;
    }
    for (Node *follower : header.followers)
      follower->isInline = false;
    if (!header.followers.empty())
      header.breakTarget = header.followers.front();
  }

  void chooseFlatArm(Node &node) {
    CFGLoop *loop = loops.getLoopFor(node.block);
    auto rank = [&](Node *target) {
      return std::pair(loop && loop->contains(target->block),
                       target > &node && target->isInline ? about(*target).size
                                                          : 0);
    };
    // Among equals take the `else` of an `if` and the default of a `switch`.
    node.flatArm = node.targets.size() == 2 && !node.branch.isSwitch;
    for (auto [index, target] : llvm::enumerate(node.targets))
      if (rank(target) > rank(node.targets[node.flatArm]))
        node.flatArm = index;
  }

  /// `node.depth` starts as that of the place where its owner puts it.
  static void countDepth(Node &node) {
    for (Node *follower : llvm::reverse(node.followers))
      follower->depth = node.depth++;
    node.depth += node.isHeader && node.followers.empty();
    for (Node *merge : llvm::reverse(node.merges))
      merge->depth = node.depth++;
    for (auto [arm, target] : llvm::enumerate(node.targets))
      if (target > &node && target->isInline)
        target->depth = node.depth + (arm != node.flatArm);
    node.depth += node.targets.size() > 1;
  }

  DominanceInfo dominance;
  llvm::DominatorTreeBase<Block, false> &dominators;
  CFGLoopInfo loops;
  std::vector<Node> nodes;
  std::vector<Facts> facts;
  DenseMap<Block *, unsigned> indices;
};

} // namespace

std::vector<Node> placeBlocks(Region &region) { return Placer(region).run(); }

} // namespace mlir::joinir::raising
