//===- joinir-test-builder.cpp - Use the builder as a front end -----------===//

#include "joinir/Dialect/JoinIR/IR/Builder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using Predicate = arith::CmpIPredicate;

namespace {
/// Each function appends decimal digits to a trace, and returns the trace.
class Programs {
public:
  explicit Programs(ModuleOp module)
      : b(module.getContext()), loc(module.getLoc()) {
    b.setInsertionPointToEnd(module.getBody());
  }

  void build() {
    define("for_continue_reaches_step", [&] {
      countTo(5, "", [&](Value i) {
        b.ifThen(loc, is(i, 2), [&] { (void)b.continueLoop(loc); });
        record(b.get(loc, i));
      });
    });
    define("labelled_exits", [&] {
      countTo(9, "outer", [&](Value i) {
        countTo(9, "", [&](Value j) {
          b.ifThen(loc, is(i, 3), [&] { (void)b.breakOut(loc, "outer"); });
          b.ifThen(loc, is(j, 3), [&] { (void)b.continueLoop(loc, "outer"); });
          record(b.get(loc, j));
        });
        record(number(9));
      });
    });
    define("do_while_continue_reaches_test", [&] {
      Value i = b.declare(loc, "i", number(0));
      auto body = [&] {
        increment(i);
        record(b.get(loc, i));
        (void)b.continueLoop(loc);
        record(number(9));
      };
      b.doWhileLoop(loc, body, [&] { return b.logicalNot(loc, is(i, 3)); });
    });
    define("short_circuit", [&] {
      auto test = [&](int64_t digit, bool result) -> Value {
        record(number(digit));
        return arith::ConstantOp::create(b, loc, b.getBoolAttr(result));
      };
      b.logicalAnd(loc, test(1, false), [&] { return test(9, true); });
      b.logicalAnd(loc, test(2, true), [&] { return test(3, true); });
      b.logicalOr(loc, test(4, true), [&] { return test(9, true); });
      b.logicalOr(loc, test(5, false), [&] { return test(6, true); });
    });
    define("switch_block_and_return", [&] {
      Value i = b.declare(loc, "i", number(0));
      auto arm = [&](unsigned index) {
        (void)(index == 0 ? b.breakOut(loc, "block")
                          : b.returnValues(loc, b.get(loc, trace)));
      };
      b.whileLoop(loc, nullptr, [&] {
        increment(i);
        b.labelledBlock(loc, "block", [&] {
          b.switchOn(loc, b.get(loc, i), {{2, 4}, {6}}, arm);
          record(b.get(loc, i));
        });
      });
      llvm::errs() << "reachable: " << b.isReachable() << "\n";
    });
    define("errors", [&] {
      (void)b.breakOut(loc);
      (void)b.continueLoop(loc, "missing");
      b.labelledBlock(loc, "block",
                      [&] { (void)b.continueLoop(loc, "block"); });
      (void)b.returnValues(loc);
    });
    (void)b.returnValues(loc);
  }

private:
  void define(StringRef name, function_ref<void()> body) {
    b.function(loc, name, b.getFunctionType({}, b.getI64Type()),
               [&](ValueRange) {
                 trace = b.declare(loc, "trace", number(0));
                 body();
                 (void)b.returnValues(loc, b.get(loc, trace));
               });
  }
  Value number(int64_t value) {
    return arith::ConstantOp::create(b, loc, b.getI64IntegerAttr(value));
  }
  Value is(Value variable, int64_t value) {
    Value now = b.get(loc, variable);
    return arith::CmpIOp::create(b, loc, Predicate::eq, now, number(value));
  }
  void increment(Value variable) {
    Value now = b.get(loc, variable);
    b.set(loc, variable, arith::AddIOp::create(b, loc, now, number(1)));
  }
  void record(Value digit) {
    Value now = b.get(loc, trace);
    Value shifted = arith::MulIOp::create(b, loc, now, number(10));
    b.set(loc, trace, arith::AddIOp::create(b, loc, shifted, digit));
  }
  /// for (i = 1; i != end; ++i)
  void countTo(int64_t end, StringRef label, function_ref<void(Value)> body) {
    Value i = b.declare(loc, "i", number(1));
    b.forLoop(
        loc, [&] { return b.logicalNot(loc, is(i, end)); },
        [&] { increment(i); }, [&] { body(i); }, label);
  }

  joinir::Builder b;
  Location loc;
  Value trace;
};
} // namespace

int main() {
  MLIRContext context;
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  Programs(*module).build();
  module->print(llvm::outs());
  return failed(verify(*module));
}
