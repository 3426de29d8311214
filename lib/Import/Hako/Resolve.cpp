//===- Resolve.cpp - Bind the names of boxes, and choose the entry point --===//

#include "Ast.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::hako;

namespace {
class Resolver {
public:
  explicit Resolver(Program &program) : program(program) {}

  LogicalResult run();

private:
  LogicalResult collectBoxes();
  LogicalResult bindAlias(const File &file, const Using &used);
  Box *findBox(StringRef name) const {
    Box *box = local.lookup(name);
    return box ? box : boxes.lookup(name);
  }
  LogicalResult resolve(Node &node);
  void resolveGetEnv(Node &node);
  LogicalResult resolveName(Node &node);
  LogicalResult resolveNew(Node &node);
  LogicalResult resolveBuiltinNew(Node &node);
  LogicalResult resolveBareCall(Node &node);
  LogicalResult chooseEntry();
  LogicalResult startAt(Function &main);

  Program &program;
  llvm::StringMap<Box *> boxes;
  /// The current file's own boxes and aliases.
  llvm::StringMap<Box *> local;
  llvm::StringMap<SmallVector<Function *, 1>> staticMethods;
};
} // namespace

LogicalResult Resolver::collectBoxes() {
  for (File &file : program.files) {
    for (Box *box : file.boxes) {
      Box *first = boxes.try_emplace(box->name, box).first->second;
      // A library may have a `Main` of its own, to test itself.
      if (first != box &&
          (box->name != "Main" || llvm::is_contained(file.boxes, first))) {
        InFlightDiagnostic diag = emitError(box->loc) << "box '" << box->name
                                                      << "' is declared twice";
        diag.attachNote(first->loc) << "the first is here";
        return diag;
      }
      for (auto [name, method] : box->methods) {
        program.boxesWithMember[name].insert(box);
        if (box->isStatic)
          staticMethods[name].push_back(method);
      }
      for (StringRef field : box->fields.keys())
        program.boxesWithMember[field].insert(box);
    }
  }
  return success();
}

/// `string_utils` and `StringUtils` are the same name.
static std::string simplify(StringRef name) {
  std::string simple = name.lower();
  llvm::erase_if(simple, [](char byte) { return byte == '_' || byte == '-'; });
  return simple;
}

LogicalResult Resolver::bindAlias(const File &file, const Using &used) {
  SmallVector<const File *> sources;
  if (used.file)
    sources.push_back(&program.files[*used.file]);
  for (const File &other : program.files)
    if (!used.file && other.isGiven && &other != &file)
      sources.push_back(&other);
  if (sources.empty())
    return emitError(used.loc)
           << "nothing provides '" << used.path
           << "': name its file in hako.toml or on the command line";
  if (used.alias.empty())
    return success();

  // The alias stands for the box of that name, or of the module's or file's
  // name, or else for the only box of the module's file.
  std::string module =
      simplify(used.isDotted ? used.path.substr(used.path.rfind('.') + 1)
                             : llvm::sys::path::stem(used.path));
  SmallVector<Box *> ranks[4];
  for (const File *source : sources) {
    std::string stem = simplify(llvm::sys::path::stem(source->path));
    bool isModule = sources.size() == 1 || stem == module;
    for (Box *box : source->boxes) {
      if (box->name == used.alias)
        ranks[0].push_back(box);
      else if (simplify(box->name) == module ||
               (used.file && simplify(box->name) == stem))
        ranks[1].push_back(box);
      else if (isModule && box->name != "Main")
        ranks[box->isStatic ? 2 : 3].push_back(box);
    }
  }
  const auto *best =
      llvm::find_if(ranks, [](ArrayRef<Box *> rank) { return !rank.empty(); });
  if (best == std::end(ranks) || best->size() > 1)
    return emitError(used.loc)
           << "cannot tell which box of '" << used.path << "' is meant by '"
           << used.alias << "'; use the box's own name";
  if (local.try_emplace(used.alias, best->front()).first->second !=
      best->front())
    return emitError(used.loc)
           << "'" << used.alias << "' already names another box";
  return success();
}

/// Takes `env.get(name)` for what is built in, unless `env` names a box.
void Resolver::resolveGetEnv(Node &node) {
  if (node.kind != Node::Call || node.text != "get" ||
      node.operands.size() != 2 || node.operands[0]->text != "env" ||
      findBox("env"))
    return;
  node.kind = Node::GetEnv;
  node.operands[0]->kind = Node::Null;
}

LogicalResult Resolver::resolveName(Node &node) {
  node.kind = Node::StaticBox;
  node.box = findBox(node.text);
  if (!node.box)
    return emitError(node.loc)
           << "'" << node.text
           << (node.text == "env" ? "' is supported only in 'env.get(name)'"
                                  : "' is not declared");
  if (!node.box->isStatic)
    return emitError(node.loc)
           << "box '" << node.text
           << "' is not static; make an instance with 'new'";
  return success();
}

LogicalResult Resolver::resolveBuiltinNew(Node &node) {
  std::optional<Node::Kind> kind =
      llvm::StringSwitch<std::optional<Node::Kind>>(node.text)
          .Case("ArrayBox", Node::Array)
          .Case("MapBox", Node::Map)
          .Case("FileBox", Node::NewFile)
          .Case("ConsoleBox", Node::NewConsole)
          .Case("StringBox", Node::String)
          .Case("IntegerBox", Node::Int)
          .Case("BoolBox", Node::Bool)
          .Case("FloatBox", Node::Float)
          .Default(std::nullopt);
  if (!kind)
    return emitError(node.loc)
           << "box '" << node.text
           << "' is not declared, and plugin boxes are not supported";
  bool wrapsValue = llvm::is_contained(
      {Node::String, Node::Int, Node::Bool, Node::Float}, *kind);
  if (node.operands.size() > wrapsValue)
    return emitError(node.loc)
           << "'" << node.text << "' takes "
           << (wrapsValue ? "at most one argument" : "no arguments");
  node.kind = node.operands.empty() ? *kind : Node::Sequence;
  node.text = "";
  return success();
}

LogicalResult Resolver::resolveNew(Node &node) {
  node.box = findBox(node.text);
  if (!node.box)
    return resolveBuiltinNew(node);
  if (node.box->isStatic)
    return emitError(node.loc)
           << "box '" << node.text << "' is static, so it has no instances";
  node.function = node.box->births.lookup(node.operands.size());
  if (!node.function && !node.operands.empty())
    return emitError(node.loc)
           << "box '" << node.text << "' has no 'birth' that takes "
           << node.operands.size() << " argument(s)";
  return success();
}

LogicalResult Resolver::resolveBareCall(Node &node) {
  SmallVector<Box *> owners;
  for (Function *method : staticMethods[node.text])
    if (method->getNumArguments() == node.operands.size())
      owners.push_back(method->box);
  if (llvm::is_contained(owners, node.box))
    owners = {node.box};
  if (owners.size() != 1)
    return emitError(node.loc)
           << (owners.empty() ? "no" : "more than one")
           << " static box has a method '" << node.text << "' that takes "
           << node.operands.size() << " argument(s)";
  Node *receiver = program.add(Node::StaticBox, node.loc);
  receiver->box = owners[0];
  node.kind = Node::Call;
  node.operands.insert(node.operands.begin(), receiver);
  return success();
}

static LogicalResult checkStaticCall(const Node &call) {
  const Box &box = *call.operands[0]->box;
  const Function *method = box.methods.lookup(call.text);
  if (!method)
    return emitError(call.loc)
           << "box '" << box.name << "' has no method '" << call.text << "'";
  if (method->getNumArguments() == call.operands.size() - 1)
    return success();
  InFlightDiagnostic diag = emitError(call.loc)
                            << "'" << box.name << "." << call.text
                            << "' is given " << call.operands.size() - 1
                            << " argument(s)";
  diag.attachNote(method->loc) << "it takes " << method->getNumArguments();
  return diag;
}

LogicalResult Resolver::resolve(Node &node) {
  switch (node.kind) {
  case Node::Name:
    return resolveName(node);
  case Node::New:
    return resolveNew(node);
  case Node::BareCall:
    return resolveBareCall(node);
  case Node::Call:
    return checkStaticCall(node);
  case Node::GetEnv:
  case Node::Null:
    return success();
  default:
    break;
  }
  assert(node.kind == Node::SetField);
  // A field that only outsiders assign could be meant for any box.
  auto &owners = program.boxesWithMember[node.text];
  auto addTo = [&](Box &box) {
    box.addField(node.text);
    owners.insert(&box);
  };
  if (node.operands[0]->kind == Node::StaticBox)
    addTo(*node.operands[0]->box);
  else if (llvm::none_of(owners, [&](const Box *box) {
             return box->fields.contains(node.text);
           }))
    llvm::for_each(program.boxes, addTo);
  return success();
}

LogicalResult Resolver::startAt(Function &main) {
  if (main.getNumArguments() > 1)
    return emitError(
        main.loc, "'main' takes at most one parameter, the array of arguments");
  SmallVector<Node *> operands = {
      program.add(main.box->isStatic ? Node::StaticBox : Node::New, main.loc)};
  operands[0]->box = main.box;
  program.usesArguments = main.getNumArguments() == 1;
  if (program.usesArguments)
    operands.push_back(program.add(Node::Variable, main.loc));
  Node *body = program.add(Node::Return, main.loc,
                           program.add(Node::Call, main.loc, operands, "main"));
  program.entry = &program.functions.emplace_back(
      Function{"main", main.loc, nullptr, {""}, 1, body});
  return success();
}

LogicalResult Resolver::chooseEntry() {
  auto given = llvm::make_filter_range(
      program.files, [](const File &file) { return file.isGiven; });
  SmallVector<Function *> mains;
  for (const File &file : given)
    for (Box *box : file.boxes)
      if (Function *main = box->methods.lookup("main"))
        mains.push_back(main);
  for (Function *main : mains)
    if (main->box->name == "Main")
      return startAt(*main);

  program.entry = program.files.front().statements;
  for (const File &file : given) {
    if (!file.statements->body->operands.empty()) {
      program.entry = file.statements;
      return success();
    }
  }
  if (mains.size() <= 1)
    return mains.empty() ? success() : startAt(*mains[0]);
  InFlightDiagnostic diag = emitError(
      mains[1]->loc, "several boxes have a 'main', and none of them is 'Main'");
  diag.attachNote(mains[0]->loc) << "the first is here";
  return diag;
}

static bool isMe(const Node &node) {
  return node.kind == Node::Variable && node.number == 0;
}

/// Whether `node` can neither leave the constructor nor see a field of `me`
/// other than those in `fields`.
static bool seesOnly(const Node &node,
                     const llvm::SmallDenseSet<StringRef> &fields) {
  if (node.kind == Node::Field && isMe(*node.operands[0]))
    return fields.contains(node.text);
  bool setsOwnField = node.kind == Node::SetField && isMe(*node.operands[0]);
  return !isMe(node) && node.kind != Node::Return &&
         llvm::all_of(
             llvm::drop_begin(node.operands, setsOwnField),
             [&](const Node *operand) { return seesOnly(*operand, fields); });
}

static void findInitializedFields(Function &birth) {
  for (const Node *statement : birth.body->operands) {
    if (!seesOnly(*statement, birth.initializedFields))
      return;
    if (statement->kind == Node::SetField && isMe(*statement->operands[0]))
      birth.initializedFields.insert(statement->text);
  }
}

LogicalResult Resolver::run() {
  if (failed(collectBoxes()))
    return failure();
  for (File &file : program.files) {
    local.clear();
    for (Box *box : file.boxes)
      local[box->name] = box;
    for (const Using &used : file.usings)
      if (failed(bindAlias(file, used)))
        return failure();
    for (Node *node : file.unresolved)
      resolveGetEnv(*node);
    for (Node *node : file.unresolved)
      if (failed(resolve(*node)))
        return failure();
  }
  for (Box &box : program.boxes)
    for (Function *birth : box.births.values())
      findInitializedFields(*birth);
  return chooseEntry();
}

LogicalResult hako::resolveNames(Program &program) {
  return Resolver(program).run();
}
