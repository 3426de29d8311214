//===- Scopes.h - The variables in sight while parsing a function ---------===//

#ifndef JOINIR_LIB_IMPORT_HAKO_SCOPES_H
#define JOINIR_LIB_IMPORT_HAKO_SCOPES_H

#include "Ast.h"

namespace mlir::hako {

class Scopes {
public:
  Scopes(Program &program, Function &function)
      : program(program), function(function) {
    open();
  }

  Function &getFunction() const { return function; }

  void open() { scopes.push_back({nextSerial++}); }
  /// Returns the declarations that must start the block. If `leaks`, the
  /// enclosing block may go on using this one's variables.
  SmallVector<Node *> close(bool leaks);

  /// A variable that no name finds.
  unsigned addHidden();
  /// Gives `declaration` a new variable. Fails if this block has the name.
  LogicalResult declare(StringRef name, Node *declaration);
  std::optional<unsigned> find(StringRef name);

private:
  struct Scope {
    unsigned serial;
    SmallVector<StringRef> names = {};
    SmallVector<Node *> hoisted = {};
  };
  /// A declaration, and the scope that it belongs or has leaked to.
  struct Binding {
    Node *declaration;
    unsigned depth, serial;
  };

  Binding bindHere(Node *declaration) const {
    return {declaration, unsigned(scopes.size() - 1), scopes.back().serial};
  }

  Program &program;
  Function &function;
  SmallVector<Scope> scopes;
  unsigned nextSerial = 0;
  llvm::StringMap<SmallVector<Binding, 1>> visible;
  llvm::StringMap<Binding> leaked;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_SCOPES_H
