//===- Explanation.cpp - Explanations as text and as JSON -----------------===//

#include "Explanation.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::joinir;
using Update = CarrierShape::Update;
using Names = SmallVector<std::string, 0>;

static StringRef getFunctionName(LoopOp loop) {
  auto function = loop->getParentOfType<FunctionOpInterface>();
  return function ? function.getName() : "";
}

static std::string getName(const CarrierShape &carrier) {
  StringRef name = getSourceName(carrier.value);
  return name.empty() ? "#" + std::to_string(carrier.value.getArgNumber())
                      : name.str();
}

/// The names that `values` have, each once.
static Names getNames(ArrayRef<Value> values, StringRef except = {}) {
  Names names;
  llvm::StringSet<> seen = {"", except};
  for (Value value : values)
    if (StringRef name = getSourceName(value); seen.insert(name).second)
      names.emplace_back(name);
  return names;
}

/// A test that became part of a scan counts as promoted.
static Names getPromoted(const Explanation &loop) {
  const std::string *names = loop.record.findDone("promoted");
  if (!names && loop.record.findDone("vectorized"))
    names = loop.record.findDone("promotable");
  if (names)
    return llvm::map_to_vector<0>(llvm::split(*names, ", "),
                                  [](StringRef name) { return name.str(); });
  return loop.record.findDone("vectorized") ? loop.shape->promotedNames
                                            : Names();
}

/// What stopped more. A scan is better than promotion, and that than counting.
static auto getMissing(const Explanation &loop) {
  decltype(loop.record.missing) missing;
  if (loop.record.findDone("vectorized"))
    return missing;
  for (const auto &report : loop.record.missing) {
    StringRef action = report.first;
    if (!loop.record.findDone(action) &&
        !(action == "counted" && loop.record.findDone("promoted")) &&
        llvm::none_of(missing, [&](const auto &earlier) {
          return earlier.first == action;
        }))
      missing.push_back(report);
  }
  return missing;
}

static Names getWays(const Cleanup &cleanup) {
  Names ways;
  for (auto [isTaken, name] : {std::pair(cleanup.ends, "end"),
                               {cleanup.breaks, "break"},
                               {cleanup.continues, "continue"},
                               {cleanup.returns, "return"},
                               {cleanup.jumps, "jump"}})
    if (isTaken)
      ways.emplace_back(name);
  return ways;
}

static unsigned getLine(Location loc) {
  FileLineColLoc position = findPosition(loc);
  return position ? position.getLine() : 0;
}

static void printPosition(Location loc, raw_ostream &os) {
  if (FileLineColLoc position = findPosition(loc))
    os << position.getFilename().getValue() << ":" << position.getLine() << ":"
       << position.getColumn() << ": ";
}

static void printShape(const LoopShape &shape, raw_ostream &os) {
  os << "  skeleton: ";
  llvm::interleaveComma(shape.skeleton, os, [&](const LoopShape::Step &step) {
    os << stringify(step.kind);
  });
  os << "\n";
  for (const CarrierShape &carrier : shape.carriers) {
    os << "  carrier " << getName(carrier) << ": " << stringify(carrier.role)
       << ", " << stringify(carrier.update);
    if (carrier.update == Update::Constant)
      os << " step " << (carrier.amount > 0 ? "+" : "") << carrier.amount;
    if (carrier.update == Update::Number)
      os << " in base " << carrier.amount;
    os << (carrier.isLiveAfter ? ", live after the loop\n" : "\n");
  }
  if (Names names = getNames(shape.captured); !names.empty())
    os << "  captured: " << llvm::join(names, ", ") << "\n";
  llvm::StringSet<> printed = {""};
  for (const LoopShape::TestedLocal &local : shape.testedLocals) {
    if (!printed.insert(local.name).second)
      continue;
    os << "  an exit tests " << local.name;
    for (const std::string &link : getNames(local.chain, local.name))
      os << ", from " << link;
    os << "\n";
  }
}

void mlir::joinir::printText(ArrayRef<const Explanation *> loops,
                             raw_ostream &os) {
  for (const Explanation *loop : loops) {
    const LoopShape &shape = *loop->shape;
    printPosition(shape.loop->getLoc(), os);
    os << "loop in '" << getFunctionName(shape.loop)
       << "', route: " << stringify(shape.route) << "\n";
    printShape(shape, os);
    for (const Cleanup &cleanup : loop->cleanups) {
      Names ways = getWays(cleanup);
      os << "  cleanup";
      if (unsigned line = getLine(cleanup.loc))
        os << " at line " << line;
      os << ": " << (ways.empty() ? "never runs" : "runs on ")
         << llvm::join(ways, ", ") << "\n";
    }
    if (Names names = getPromoted(*loop); !names.empty())
      os << "  promoted: " << llvm::join(names, ", ") << "\n";
    for (StringRef action : {"counted", "vectorized"})
      if (const std::string *detail = loop->record.findDone(action))
        os << "  " << action << ": " << *detail << "\n";
    for (const auto &[action, missing] : getMissing(*loop)) {
      os << "  not " << action << " [" << missing.tag << "]";
      if (unsigned line = getLine(missing.loc))
        os << " at line " << line;
      os << ": " << missing.message << "\n";
    }
  }
}

namespace {
class JSONPrinter {
public:
  explicit JSONPrinter(raw_ostream &os) : json(os, /*IndentSize=*/2) {}

  void print(ArrayRef<const Explanation *> loops) {
    json.array([&] {
      for (const Explanation *loop : loops)
        json.object([&] {
          printShape(*loop->shape);
          printOutcome(*loop);
        });
    });
  }

private:
  /// A name in a source file need not be UTF-8.
  static llvm::json::Value text(StringRef value) {
    return llvm::json::isUTF8(value) ? value.str() : llvm::json::fixUTF8(value);
  }

  void strings(StringRef key, const Names &values) {
    json.attributeArray(key, [&] {
      for (const std::string &value : values)
        json.value(text(value));
    });
  }

  template <typename Range, typename Print>
  void objects(StringRef key, const Range &range, Print print) {
    json.attributeArray(key, [&] {
      for (const auto &element : range)
        json.object([&] { print(element); });
    });
  }

  void printPosition(Location loc) {
    FileLineColLoc position = findPosition(loc);
    json.attribute("file",
                   text(position ? position.getFilename().getValue() : ""));
    json.attribute("line", position ? position.getLine() : 0);
    json.attribute("column", position ? position.getColumn() : 0);
  }

  void printShape(const LoopShape &shape) {
    json.attribute("function", text(getFunctionName(shape.loop)));
    printPosition(shape.loop->getLoc());
    json.attribute("route", stringify(shape.route));
    json.attribute("breaks", shape.breaks);
    json.attribute("continues", shape.continues);
    json.attribute("returns", shape.returns);
    objects("skeleton", shape.skeleton, [&](const LoopShape::Step &step) {
      json.attribute("kind", stringify(step.kind));
      json.attribute("line", getLine(step.op->getLoc()));
    });
    objects("carriers", shape.carriers, [&](const CarrierShape &carrier) {
      json.attribute("name", text(getName(carrier)));
      json.attribute("role", stringify(carrier.role));
      json.attribute("update", stringify(carrier.update));
      if (carrier.update == Update::Constant)
        json.attribute("step", carrier.amount);
      if (carrier.update == Update::Number)
        json.attribute("base", carrier.amount);
      json.attribute("live_after", carrier.isLiveAfter);
    });
    strings("captured", getNames(shape.captured));
    objects("tested_locals", shape.testedLocals,
            [&](const LoopShape::TestedLocal &local) {
              json.attribute("name", text(local.name));
              strings("chain", getNames(local.chain, local.name));
            });
  }

  void printOutcome(const Explanation &loop) {
    objects("cleanups", loop.cleanups, [&](const Cleanup &cleanup) {
      json.attribute("line", getLine(cleanup.loc));
      strings("runs_on", getWays(cleanup));
    });
    strings("promoted", getPromoted(loop));
    json.attribute("counted", loop.record.findDone("counted") != nullptr);
    const std::string *scan = loop.record.findDone("vectorized");
    json.attribute("vectorized", scan != nullptr);
    if (scan)
      json.attribute("scan", text(*scan));
    auto missing = getMissing(loop);
    Names tags;
    for (const auto &report : missing)
      if (!llvm::is_contained(tags, report.second.tag))
        tags.emplace_back(report.second.tag);
    strings("missing", tags);
    objects("reasons", missing, [&](const auto &report) {
      json.attribute("not", report.first);
      json.attribute("tag", report.second.tag);
      json.attribute("message", text(report.second.message));
      printPosition(report.second.loc);
    });
  }

  llvm::json::OStream json;
};
} // namespace

void mlir::joinir::printJSON(ArrayRef<const Explanation *> loops,
                             raw_ostream &os) {
  JSONPrinter(os).print(loops);
  os << "\n";
}
