//===- PeelTests.cpp - Make a loop's first comparison once before it ------===//
// In `loop(i < s.length())`, `i` and `s` may be tagged values that came out of
// a collection. The comparison shows what they are, but only from there on, so
// the loop would carry tagged values. Made once more before the loop, it
// settles that for every trip. It fails there exactly if it would have in the
// first.
//===----------------------------------------------------------------------===//

#include "Ast.h"

using namespace mlir;
using namespace mlir::hako;

/// Whether evaluating `node` twice is the same as once.
static bool isRepeatable(const Program &program, const Node &node) {
  if (node.kind == Node::Call) {
    auto owners = program.boxesWithMember.find(node.text);
    if (node.text != "length" ||
        (owners != program.boxesWithMember.end() &&
         llvm::any_of(owners->second, [&](const Box *box) {
           return box->methods.contains(node.text);
         })))
      return false;
  } else if (node.kind != Node::Variable && node.kind != Node::Int &&
             node.kind != Node::Binary) {
    return false;
  }
  return llvm::all_of(node.operands, [&](const Node *operand) {
    return isRepeatable(program, *operand);
  });
}

static Node *copy(Program &program, const Node &node) {
  Node &result = program.nodes.emplace_back(node);
  for (Node *&operand : result.operands)
    operand = copy(program, *operand);
  return &result;
}

void hako::peelLoopTests(Program &program) {
  for (size_t index = 0, count = program.nodes.size(); index < count; ++index) {
    Node &loop = program.nodes[index];
    if (loop.kind != Node::Loop)
      continue;
    const Node *first = loop.operands[0];
    while (first->kind == Node::And || first->kind == Node::Or ||
           first->kind == Node::Not)
      first = first->operands[0];
    if (first->kind != Node::Binary || !isOrder(first->op) ||
        !isRepeatable(program, *first))
      continue;
    loop.operands = {copy(program, *first), &program.nodes.emplace_back(loop)};
    loop.kind = Node::Block;
  }
}
