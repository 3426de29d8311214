//===- WriteRegions.cpp - Control flow, with variables threaded through ---===//
// An op's first line and its terminators are written bare, and completed once
// its regions show which variables they change.
//===----------------------------------------------------------------------===//

#include "Writer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

template <typename Fn>
static std::string list(ArrayRef<Var> vars, Fn print) {
  return llvm::join(llvm::map_range(vars, print), ", ");
}

std::string Writer::listValues(ArrayRef<Var> vars, const State &state) const {
  return list(vars, [&](Var var) { return state[var].current.name; });
}

std::string Writer::listTypes(ArrayRef<Var> vars) const {
  return list(vars, [&](Var var) { return getType(var).str(); });
}

/// `%carrier = %init`, for the carriers that the variables hold now.
std::string Writer::listInits(ArrayRef<Var> vars, const State &inits,
                              bool withTypes) const {
  return list(vars, [&](Var var) {
    return variables[var].current.name + " = " + inits[var].current.name +
           (withTypes ? " : " + getType(var).str() : "");
  });
}

std::vector<Var> Writer::getSSAVariables() const {
  std::vector<Var> vars;
  for (Var var = 0; var < variables.size(); ++var)
    if (variables[var].storage == Storage::SSA)
      vars.push_back(var);
  return vars;
}

void Writer::rename(ArrayRef<Var> vars) {
  for (Var var : vars)
    variables[var].current.name = makeName();
}

/// The variables that some edge changes, and now and then one that none does.
std::vector<Var> Writer::findChanged(ArrayRef<Edge> edges,
                                     const State &before) {
  std::vector<Var> vars = getSSAVariables();
  llvm::erase_if(vars, [&](Var var) {
    return llvm::all_of(edges,
                        [&](const Edge &edge) {
                          return resolve(edge.state[var].current.name) ==
                                 resolve(before[var].current.name);
                        }) &&
           random.percent(96);
  });
  return vars;
}

void Writer::passValues(ArrayRef<Edge> edges, ArrayRef<Var> vars, bool isExit) {
  if (vars.empty())
    return;
  for (const Edge &edge : edges)
    lines[edge.line] += (isExit ? "(" : " ") + listValues(vars, edge.state) +
                        " : " + listTypes(vars) + (isExit ? ")" : "");
}

/// Names the op's results, which become the variables' values, and opens it.
void Writer::defineResults(size_t header, ArrayRef<Var> vars) {
  if (vars.empty())
    return;
  rename(vars);
  std::string &text = lines[header];
  text.insert(text.find_first_not_of(' '), listValues(vars, variables) + " = ");
}

void Writer::mergeAt(size_t header, ArrayRef<Edge> edges, bool isExit) {
  std::vector<Var> results = findChanged(edges, variables);
  passValues(edges, results, isExit);
  defineResults(header, results);
  if (!results.empty())
    lines[header] += " -> (" + listTypes(results) + ")";
}

void Writer::endBlock(const Twine &terminator, std::vector<Edge> &edges) {
  if (!ended)
    edges.push_back({append(terminator), variables});
  ended = true;
}

void Writer::writeBlock(Body body) {
  State before = variables;
  ++depth;
  body();
  --depth;
  ended = false;
  variables = std::move(before);
}

/// An arm whose opener is empty opens on the header's line.
void Writer::writeArms(const Twine &header, ArrayRef<std::string> openers,
                       StringRef yield, function_ref<void(size_t)> arm) {
  if (ended)
    return;
  size_t first = append(header);
  std::vector<Edge> yields;
  for (size_t index = 0; index < openers.size(); ++index) {
    if (!openers[index].empty())
      append((index ? "} " : "") + openers[index] + " {");
    writeBlock([&] {
      arm(index);
      endBlock(yield, yields);
    });
  }
  append("}");
  mergeAt(first, yields, /*isExit=*/false);
  if (openers.front().empty())
    lines[first] += " {";

  // An `else` that only yields nothing is usually left out.
  size_t count = lines.size();
  if (StringRef(lines[count - 3]).ends_with("} else {") &&
      StringRef(lines[count - 2]).ends_with(yield) && random.percent(90))
    lines.erase(lines.end() - 3, lines.end() - 1);
}

void Writer::ifElse(const Val &condition, Body then, Body otherwise) {
  bool swaps = random.percent(otherwise ? 20 : 5);
  writeArms("joinir.if " + (swaps ? negate(condition) : condition).name,
            {"", "else"}, "joinir.yield", [&](size_t index) {
              if (Body arm = (index == 0) != swaps ? then : otherwise)
                arm();
            });
}

void Writer::scfIf(const Val &condition, Body then, Body otherwise) {
  writeArms("scf.if " + condition.name, {"", "else"}, "scf.yield",
            [&](size_t index) { (index == 0 ? then : otherwise)(); });
}

Val Writer::andThen(const Val &first, function_ref<Val()> second) {
  Var result = declare(random.percent(50) ? first : constant(i1, 0));
  ifElse(first, [&] { set(result, second()); });
  return takeLast();
}

Val Writer::orElse(const Val &first, function_ref<Val()> second) {
  Var result = declareUnset(i1);
  ifElse(
      first, [&] { set(result, constant(i1, 1)); },
      [&] { set(result, second()); });
  return takeLast();
}

void Writer::switchOn(const Val &value, ArrayRef<std::vector<int64_t>> cases,
                      function_ref<void(size_t)> arm) {
  std::vector<std::string> openers;
  for (const std::vector<int64_t> &values : cases)
    openers.push_back("case " +
                      llvm::join(llvm::map_range(values, llvm::itostr), ", "));
  openers.emplace_back("default");
  writeArms("joinir.switch " + value.name + " : " + value.type.str(), openers,
            "joinir.yield", arm);
}

void Writer::exit(Exit kind, Label label) {
  Target &target = targets[label];
  if (kind == Exit::Continue)
    endBlock("joinir.continue " + target.name, target.repeats);
  else
    endBlock((kind == Exit::Break ? "joinir.break " : "joinir.jump ") +
                 target.name,
             target.leaves);
}

void Writer::exitIf(const Val &condition, Exit kind, Label label) {
  ifElse(condition, [&] { exit(kind, label); });
}

void Writer::unreachable() {
  line("ub.unreachable");
  ended = true;
}

void Writer::join(function_ref<void(Label)> body) {
  if (ended)
    return;
  Label label = targets.size();
  targets.push_back({makeName("join"), {}, {}});
  size_t header = append("joinir.join " + targets[label].name);
  writeBlock([&] {
    body(label);
    exit(Exit::Jump, label);
  });
  append("}");
  mergeAt(header, targets[label].leaves, /*isExit=*/true);
  lines[header] += " {";
}

void Writer::scope(Body body, Body cleanup) {
  if (ended)
    return;
  size_t header = append("joinir.scope");
  std::vector<Edge> yields;
  writeBlock([&] {
    body();
    endBlock("joinir.yield", yields);
  });
  append("} cleanup {");
  writeBlock(cleanup);
  append("}");
  mergeAt(header, yields, /*isExit=*/false);
  lines[header] += " {";
}

void Writer::loop(function_ref<void(Label)> body) {
  if (ended)
    return;
  Label label = targets.size();
  targets.push_back({makeName("loop"), {}, {}});
  size_t header = append("joinir.loop " + targets[label].name);
  State inits = variables;
  rename(getSSAVariables());
  writeBlock([&] {
    body(label);
    exit(Exit::Continue, label);
  });
  append("}");

  std::vector<Var> carriers = findChanged(targets[label].repeats, variables);
  for (Var var : getSSAVariables())
    if (!llvm::is_contained(carriers, var))
      aliases[variables[var].current.name] = inits[var].current.name;
  passValues(targets[label].repeats, carriers, /*isExit=*/true);
  if (!carriers.empty())
    lines[header] += "(" + listInits(carriers, inits, /*withTypes=*/true) + ")";
  variables = inits;
  mergeAt(header, targets[label].leaves, /*isExit=*/true);
  lines[header] += " {";
}

void Writer::scfFor(const Operands &bounds,
                    function_ref<void(const Val &)> body) {
  if (ended)
    return;
  Val counter{makeName(), bounds.lhs.type};
  Val step = constant(counter.type, random.oneOf({1, 1, 1, 2}));
  size_t header = append("scf.for " + counter.name + " = " + bounds.lhs.name +
                         " to " + bounds.rhs.name + " step " + step.name);
  std::vector<Var> vars = getSSAVariables();
  State inits = variables;
  rename(vars);
  if (!vars.empty())
    lines[header] += " iter_args(" + listInits(vars, inits, false) + ") -> (" +
                     listTypes(vars) + ")";
  lines[header] += " : " + counter.type.str() + " {";
  std::vector<Edge> yields;
  writeBlock([&] {
    body(counter);
    endBlock("scf.yield", yields);
  });
  append("}");
  passValues(yields, vars, /*isExit=*/false);
  defineResults(header, vars);
}

void Writer::scfWhile(function_ref<Val()> condition, Body body) {
  if (ended)
    return;
  std::vector<Var> vars = getSSAVariables();
  State inits = variables;
  rename(vars);
  std::string types = "(" + listTypes(vars) + ")";
  size_t header = append("scf.while (" + listInits(vars, inits, false) +
                         ") : " + types + " -> " + types + " {");
  std::vector<Edge> edges;
  writeBlock(
      [&] { endBlock("scf.condition(" + condition().name + ")", edges); });
  append("} do {");
  rename(vars);
  append("^body(" +
         list(vars,
              [&](Var var) {
                return variables[var].current.name + ": " + getType(var).str();
              }) +
         "):");
  writeBlock([&] {
    body();
    endBlock("scf.yield", edges);
  });
  append("}");
  passValues(edges, vars, /*isExit=*/false);
  defineResults(header, vars);
}
