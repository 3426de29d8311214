//===- Ast.h - A parsed program ---------------------------------*- C++ -*-===//
// The tree is smaller than the language: the parser spells `match`, `??`, `?.`,
// `!=`, indexing and compound assignment with the nodes below.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_IMPORT_HAKO_AST_H
#define JOINIR_LIB_IMPORT_HAKO_AST_H

#include "mlir/IR/Location.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/StringSaver.h"

#include <deque>

namespace mlir::hako {

struct Box;
struct Function;

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Negate,
  Complement,
};

inline bool isOrder(Operator op) {
  return op >= Operator::Less && op <= Operator::GreaterEqual;
}

struct Node {
  enum Kind : uint8_t {
    // Literals, held in `number` (a float by its bits) or in `text`.
    Null,
    Bool,
    Int,
    Float,
    String,
    /// A new collection. A map's operands are keys and values in turn.
    Array,
    Map,
    /// The variable `number`.
    Variable,
    Declare,
    Assign,
    /// `op`, whose symbol is `text`.
    Unary,
    Binary,
    Not,
    /// Any number of operands.
    And,
    Or,
    /// Conditions and their arms in turn, and then the arm for when none holds.
    /// Only a `Choice` has the value of its arm.
    If,
    Choice,
    /// Statements. Only a `Sequence` has the value of the last.
    Block,
    Sequence,
    /// A condition and a body.
    Loop,
    Break,
    Continue,
    Return,
    /// A body, whose value it has, and a handler that runs on each way out of
    /// it. A `fini` has no body until the end of its block has been read.
    Cleanup,
    Fini,
    Print,
    GetEnv,
    /// The member `text` of the first operand.
    Call,
    Field,
    SetField,
    /// An instance of `box`, whose constructor is `function` if it has one.
    New,
    /// The only instance of `box`.
    StaticBox,
    /// A new `FileBox` or `ConsoleBox`.
    NewFile,
    NewConsole,
    /// `text` and `text(...)`, which are not variables, until they are
    /// resolved.
    Name,
    BareCall,
  };

  Kind kind;
  Location loc;
  SmallVector<Node *, 2> operands = {};
  StringRef text = {};
  int64_t number = 0;
  Operator op = {};
  /// The longest path to a leaf.
  unsigned height = 1;
  /// For a `BareCall`, the box that it stands in.
  Box *box = nullptr;
  Function *function = nullptr;
  /// For a loop or a handler, the part of `Function::assignments` that it
  /// holds.
  unsigned firstAssignment = 0, endAssignment = 0;
};

/// For `"" + x` and `x + ""`, which only turn `x` into text: the place of `x`.
inline std::optional<unsigned> findStringified(const Node &node) {
  if (node.op != Operator::Add)
    return std::nullopt;
  for (unsigned side : {0, 1})
    if (node.operands[side]->kind == Node::String &&
        node.operands[side]->text.empty())
      return 1 - side;
  return std::nullopt;
}

struct Function {
  StringRef name;
  Location loc;
  /// Null for top-level statements.
  Box *box = nullptr;
  /// Parameters come first, with `me` before them in an instance's method.
  SmallVector<StringRef> variables = {};
  unsigned numParameters = 0;
  Node *body = nullptr;
  /// The variable of each declaration and assignment, in source order.
  SmallVector<unsigned> assignments = {};
  /// For a constructor, the fields that it sets before anything can read them.
  llvm::SmallDenseSet<StringRef> initializedFields =
      llvm::SmallDenseSet<StringRef>();

  bool hasReceiver() const;
  unsigned getNumArguments() const { return numParameters - hasReceiver(); }
};

struct Box {
  StringRef name;
  Location loc;
  bool isStatic;
  /// Its place in `Program::boxes`.
  unsigned number;
  /// Each field's position in an instance.
  llvm::MapVector<StringRef, unsigned> fields = {};
  llvm::MapVector<StringRef, Function *> methods = {};
  /// By their number of arguments.
  llvm::MapVector<unsigned, Function *> births = {};

  void addField(StringRef field) { fields.insert({field, fields.size()}); }
};

inline bool Function::hasReceiver() const { return box && !box->isStatic; }

/// `using "path" as alias`, or `using a.b.path as alias`.
struct Using {
  Location loc;
  StringRef path, alias;
  bool isDotted;
  /// The file that it names, by its place in `Program::files`. A dotted name
  /// has none if it is left to the files on the command line.
  std::optional<unsigned> file = {};
};

struct File {
  StringRef path;
  /// Whether it was given, and not only named by a `using`.
  bool isGiven;
  SmallVector<Box *> boxes = {};
  SmallVector<Using> usings = {};
  /// Its top-level statements. The parameter is the program's arguments.
  Function *statements = nullptr;
  /// Its nodes that name a box, a method of one, or a field to assign.
  std::vector<Node *> unresolved = {};
};

/// Owns the tree, and is never moved.
struct Program {
  std::deque<File> files;
  std::deque<Box> boxes;
  std::deque<Function> functions;
  std::deque<Node> nodes;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver strings{allocator};

  /// Takes the array of the program's arguments, and gives its result.
  Function *entry = nullptr;
  /// Whether anything can see that array.
  bool usesArguments = false;
  /// The boxes that have a field or a method of each name.
  llvm::StringMap<llvm::SmallSetVector<const Box *, 2>> boxesWithMember;

  Node *add(Node::Kind kind, Location loc, ArrayRef<Node *> operands = {},
            StringRef text = {}) {
    Node &node = nodes.emplace_back(
        Node{kind, loc, {operands.begin(), operands.end()}, text});
    for (Node *operand : operands)
      node.height = std::max(node.height, operand->height + 1);
    return &node;
  }
};

/// Parses `text`, the contents of `file`, and stops at the first error.
LogicalResult parseFile(Program &program, File &file, StringRef text,
                        MLIRContext *context);

/// Binds the names of boxes and static methods, and chooses the entry point.
LogicalResult resolveNames(Program &program);

/// Lets inference know the kinds that a loop's test compares before the loop.
void peelLoopTests(Program &program);

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_AST_H
