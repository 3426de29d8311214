//===- Print.cpp - Explanations as text and as JSON -----------------------===//

#include "Explanation.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::joinir;
using Update = CarrierShape::Update;
using Names = SmallVector<std::string, 0>;

static StringRef getFunctionName(const Explanation &loop) {
  return loop.function ? SymbolTable::getSymbolName(loop.function).getValue()
                       : "";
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
  const auto &done = loop.record.done;
  bool isScan = done.contains("vectorized");
  StringRef key =
      isScan && !done.contains("promoted") ? "promotable" : "promoted";
  if (done.contains(key))
    return llvm::to_vector_of<std::string, 0>(done.at(key));
  return isScan ? loop.shape.promotedNames : Names();
}

/// Each action that was not done, and why. Most loops need no promotion.
static SmallVector<std::pair<StringRef, Missing>, 0>
getReasons(const Explanation &loop) {
  const LoopRecord &record = loop.record;
  SmallVector<std::pair<StringRef, Missing>, 0> reasons;
  for (StringRef action : {"promoted", "counted", "vectorized"})
    if (!record.done.contains(action) &&
        (action != "promoted" || (record.missing.contains(action) &&
                                  !record.done.contains("vectorized"))))
      reasons.emplace_back(action, record.getMissing(action, loop.loc));
  return reasons;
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
  if (!shape.loop)
    return;
  os << "  skeleton: ";
  llvm::interleaveComma(shape.skeleton, os, [&](const LoopShape::Step &step) {
    os << stringify(step.kind) << (step.isOuter ? " outer" : "");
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

void mlir::joinir::printText(const Explanations &loops, raw_ostream &os) {
  for (const Explanation &loop : loops) {
    const LoopShape &shape = loop.shape;
    printPosition(loop.loc, os);
    os << "loop in '" << getFunctionName(loop)
       << "', route: " << stringify(shape.route) << "\n";
    printShape(shape, os);
    for (const Cleanup &cleanup : loop.cleanups) {
      Names ways = getWays(cleanup);
      os << "  cleanup";
      if (unsigned line = getLine(cleanup.loc))
        os << " at line " << line;
      os << ": " << (ways.empty() ? "never runs" : "runs on ")
         << llvm::join(ways, ", ") << "\n";
    }
    if (Names names = getPromoted(loop); !names.empty())
      os << "  promoted: " << llvm::join(names, ", ") << "\n";
    for (StringRef action : {"counted", "vectorized"})
      if (loop.record.done.contains(action))
        os << "  " << action << ": " << loop.record.done.at(action).front()
           << "\n";
    for (const auto &[action, missing] : getReasons(loop)) {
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

  void print(const Explanations &loops) {
    json.array([&] {
      for (const Explanation &loop : loops)
        json.object([&] {
          printShape(loop);
          printOutcome(loop);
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

  void printShape(const Explanation &loop) {
    const LoopShape &shape = loop.shape;
    json.attribute("function", text(getFunctionName(loop)));
    printPosition(loop.loc);
    json.attribute("route", stringify(shape.route));
    json.attribute("breaks", shape.breaks);
    json.attribute("continues", shape.continues);
    json.attribute("returns", shape.returns);
    objects("skeleton", shape.skeleton, [&](const LoopShape::Step &step) {
      json.attribute("kind", stringify(step.kind));
      if (step.isOuter)
        json.attribute("outer", true);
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
    json.attribute("counted", loop.record.done.contains("counted"));
    bool isScan = loop.record.done.contains("vectorized");
    json.attribute("vectorized", isScan);
    if (isScan)
      json.attribute("scan", text(loop.record.done.at("vectorized").front()));
    auto missing = getReasons(loop);
    Names tags;
    for (const auto &report : missing)
      if (!isScan && !llvm::is_contained(tags, report.second.tag))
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

void mlir::joinir::printJSON(const Explanations &loops, raw_ostream &os) {
  JSONPrinter(os).print(loops);
  os << "\n";
}
