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
        return boolean(result);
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
    buildLoops();
    buildCleanups();
  }

  void buildMistakes() {
    define("exits", [&] {
      (void)b.breakOut(loc);
      (void)b.continueLoop(loc, "missing");
      b.labelledBlock(loc, "block",
                      [&] { (void)b.continueLoop(loc, "block"); });
      (void)b.returnValues(loc);
    });
    (void)b.returnValues(loc);
    llvm::errs() << "had an error: " << b.hadError() << "\n";
    define("types", [&] {
      auto one = [&] { return number(1); };
      b.ifThen(loc, number(1), [] {});
      b.whileLoop(loc, [&] { return trace; }, [&] { (void)b.breakOut(loc); });
      b.logicalAnd(loc, boolean(true), one);
      b.set(loc, trace, boolean(true));
      b.rangeLoop(loc, {number(0), boolean(true)}, [](Value) {});
      b.rangeLoop(loc, {number(0), number(9), number(0)}, [](Value) {});
    });
    define("cleanups", [&] {
      b.rangeLoop(loc, {number(0), number(9)}, [&](Value) {
        b.scope(loc, nullptr, [&] { (void)b.breakOut(loc); });
        (void)b.defer(loc, [&] { (void)b.returnValues(loc, number(1)); });
      });
    });
  }

private:
  void buildLoops() {
    define("endless_while", [&] {
      b.whileLoop(
          loc, [&] { return boolean(true); },
          [&] { (void)b.returnValues(loc, number(7)); });
      llvm::errs() << "reachable: " << b.isReachable() << "\n";
    });
    define("loop_else", [&] {
      for (int64_t stop : {3, 9}) {
        Value i = b.declare(loc, "i", number(0));
        auto condition = [&] { return b.logicalNot(loc, is(i, stop)); };
        auto body = [&] {
          increment(i);
          b.ifThen(loc, is(i, 5), [&] { (void)b.breakOut(loc); });
        };
        auto otherwise = [&] { record(number(9)); };
        joinir::Builder::LoopParts parts;
        parts.condition = condition;
        parts.body = body;
        parts.otherwise = otherwise;
        b.loop(loc, parts)->setAttr("test.hint", b.getI64IntegerAttr(stop));
        record(b.get(loc, i));
      }
    });
    define("break_in_else_leaves_outer_loop", [&] {
      auto inner = [&](Value j) { record(j); };
      b.rangeLoop(
          loc, {number(1), number(9)},
          [&](Value) {
            b.rangeLoop(loc, {number(1), number(3)}, inner,
                        [&] { (void)b.breakOut(loc); });
          },
          [&] { record(number(9)); });
    });
    func::FuncOp sum = defineSum("sum_of_range", /*isStepPositive=*/false);
    defineCall("wide_range", sum, {-128, 127, 100});
    defineCall("wide_range_down", sum, {127, -128, -128});
    defineCall("widest_range", sum, {-128, 127, 1});
    defineCall("wrong_way", sum, {1, 9, -1});
    defineCall("zero_step", sum, {9, 1, 0});
    sum = defineSum("sum_by_positive_step", /*isStepPositive=*/true);
    defineCall("positive_step", sum, {1, 9, 3});
  }

  /// sum(range(start, stop, step)), on bytes.
  func::FuncOp defineSum(StringRef name, bool isStepPositive) {
    Type byte = b.getI8Type();
    FunctionType type = b.getFunctionType({byte, byte, byte}, b.getI64Type());
    return b.function(loc, name, type, [&](ValueRange given) {
      Value sum = b.declare(loc, "sum", number(0));
      auto add = [&](Value i) {
        Value wide = arith::ExtSIOp::create(b, loc, b.getI64Type(), i);
        b.set(loc, sum, arith::AddIOp::create(b, loc, b.get(loc, sum), wide));
      };
      b.rangeLoop(loc, {given[0], given[1], given[2], isStepPositive}, add);
      (void)b.returnValues(loc, b.get(loc, sum));
    });
  }

  void defineCall(StringRef name, func::FuncOp callee, ArrayRef<int> bytes) {
    define(name, [&] {
      SmallVector<Value> arguments;
      for (int byte : bytes)
        arguments.push_back(arith::ConstantIntOp::create(b, loc, byte, 8));
      record(func::CallOp::create(b, loc, callee, arguments).getResult(0));
    });
  }

  void buildCleanups() {
    define("scope_on_each_way_out", [&] {
      countTo(9, "", [&](Value i) {
        auto body = [&] {
          b.ifThen(loc, is(i, 2), [&] { (void)b.continueLoop(loc); });
          b.ifThen(loc, is(i, 3), [&] { (void)b.breakOut(loc); });
          record(number(9));
        };
        b.scope(loc, body, [&] { record(b.get(loc, i)); });
      });
    });
    define("defers_run_latest_first", [&] {
      b.rangeLoop(loc, {number(0), number(2)}, [&](Value i) {
        deferRecord(1);
        Value isFirst =
            arith::CmpIOp::create(b, loc, Predicate::eq, i, number(0));
        b.ifThen(loc, isFirst, [&] { (void)b.continueLoop(loc); });
        deferRecord(2);
        record(number(3));
        (void)b.breakOut(loc);
        deferRecord(9);
      });
    });
    define("defer_in_an_expression", [&] {
      auto arm = [&] {
        deferRecord(1);
        deferRecord(2);
        return number(3);
      };
      record(b.conditional(loc, b.getI64Type(), boolean(true), arm, arm));
      // The value that is returned has been read before this runs.
      deferRecord(9);
    });
  }

  void deferRecord(int64_t digit) {
    (void)b.defer(loc, [&] { record(number(digit)); });
  }
  Value boolean(bool value) {
    return arith::ConstantOp::create(b, loc, b.getBoolAttr(value));
  }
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

/// With any argument, builds programs with mistakes instead.
int main(int argc, char **) {
  MLIRContext context;
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  if (argc > 1)
    Programs(*module).buildMistakes();
  else
    Programs(*module).build();
  module->print(llvm::outs());
  return failed(verify(*module));
}
