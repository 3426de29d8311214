//===- Scopes.cpp - The variables in sight while parsing a function -------===//

#include "Scopes.h"

using namespace mlir;
using namespace mlir::hako;

SmallVector<Node *> Scopes::close(bool leaks) {
  Scope scope = scopes.pop_back_val();
  for (StringRef name : scope.names) {
    Node *declaration = visible[name].pop_back_val().declaration;
    if (leaks)
      leaked[name] = bindHere(declaration);
  }
  return scope.hoisted;
}

unsigned Scopes::addHidden() {
  function.variables.emplace_back();
  return function.variables.size() - 1;
}

LogicalResult Scopes::declare(StringRef name, Node *declaration) {
  declaration->number = addHidden();
  function.variables.back() = name;
  function.assignments.push_back(declaration->number);
  SmallVector<Binding, 1> &bindings = visible[name];
  if (!bindings.empty() && bindings.back().serial == scopes.back().serial)
    return failure();
  bindings.push_back(bindHere(declaration));
  scopes.back().names.push_back(name);
  return success();
}

std::optional<unsigned> Scopes::find(StringRef name) {
  if (auto found = visible.find(name);
      found != visible.end() && !found->second.empty())
    return found->second.back().declaration->number;
  auto found = leaked.find(name);
  if (found == leaked.end())
    return std::nullopt;
  auto [declaration, depth, serial] = found->second;
  if (depth >= scopes.size() || scopes[depth].serial != serial)
    return std::nullopt;

  // Its block may not have run, so the variable starts as null further out.
  if (declaration->kind == Node::Declare) {
    declaration->kind = Node::Assign;
    Node *hoisted = program.add(Node::Declare, declaration->loc,
                                program.add(Node::Null, declaration->loc));
    hoisted->number = declaration->number;
    scopes[depth].hoisted.push_back(hoisted);
  }
  return declaration->number;
}
