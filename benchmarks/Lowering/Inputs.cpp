//===- Inputs.cpp - Programs of any size ----------------------------------===//

#include "Inputs.h"

#include <array>
#include <string_view>

/// `text`, `count` times, with `$` for the number of the copy and `^` for the
/// next number.
static std::string repeat(unsigned count, std::string_view text) {
  std::string result;
  for (unsigned copy = 0; copy != count; ++copy)
    for (char c : text)
      if (c == '$' || c == '^')
        result += std::to_string(copy + (c == '^'));
      else
        result += c;
  return result;
}

static std::string function(const std::string &name, const std::string &body) {
  return "func.func @" + name + R"((%text: memref<?xi8>, %data: memref<?xindex>,
      %n: index) -> index {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %space = arith.constant 32 : i8
    %tab = arith.constant 9 : i8
  )" + body +
         "return %result : index\n}\n";
}

static std::string loopAround(const std::string &body) {
  return R"(%result = joinir.loop %l(%i = %zero : index) -> index {
    %end = arith.cmpi sge, %i, %n : index
    joinir.if %end { joinir.break %l(%i : index) }
  )" + body +
         R"(%next = arith.addi %i, %one : index
    joinir.continue %l(%next : index)
  }
  )";
}

static constexpr std::string_view breakOnElement = R"(
  %k$ = arith.constant $ : index
  %x$ = memref.load %data[%k$] : memref<?xindex>
  %hit$ = arith.cmpi eq, %x$, %i : index
  joinir.if %hit$ { joinir.break %l(%k$ : index) }
)";

std::string lowering::makeExits(unsigned count) {
  return function(
      "exits",
      loopAround(repeat(
          count, std::string(breakOnElement) +
                     "memref.store %i, %data[%x$] : memref<?xindex>\n")));
}

std::string lowering::makeTests(unsigned count) {
  return function("tests", loopAround(repeat(count, breakOnElement)));
}

std::string lowering::makeDefers(unsigned count) {
  std::string body = repeat(count, R"(
    %k$ = arith.constant $ : index
    %x$ = memref.load %data[%k$] : memref<?xindex>
    joinir.scope {
      %hit$ = arith.cmpi eq, %x$, %n : index
      joinir.if %hit$ { joinir.jump %return(%k$ : index) }
  )");
  for (unsigned copy = count; copy-- != 0;)
    body += "} cleanup { memref.store %n, %data[%x" + std::to_string(copy) +
            "] : memref<?xindex> }\n";
  return function("defers", "%result = joinir.join %return -> index {" + body +
                                "joinir.jump %return(%n : index) }\n");
}

static std::string nestAround(unsigned depth, const std::string &exit) {
  std::string body = repeat(depth, R"(
    joinir.loop %l$(%i$ = %zero : index) {
      %end$ = arith.cmpi sge, %i$, %n : index
      joinir.if %end$ { joinir.break %l$ }
      %x$ = memref.load %data[%i$] : memref<?xindex>
      %hit$ = arith.cmpi eq, %x$, %n : index
      joinir.if %hit$ { )" + exit + R"( }
      memref.store %i$, %data[%x$] : memref<?xindex>
      %next$ = arith.addi %i$, %one : index
  )");
  for (unsigned level = depth; level-- != 0;)
    body += "joinir.continue %l" + std::to_string(level) + "(%next" +
            std::to_string(level) + " : index) }\n";
  return body;
}

std::string lowering::makeNest(unsigned depth) {
  return function("nest",
                  nestAround(depth, "joinir.break %l$") +
                      "%result = memref.load %data[%zero] : memref<?xindex>\n");
}

std::string lowering::makeNestWithReturns(unsigned depth) {
  return function("nest",
                  "%result = joinir.join %return -> index {" +
                      nestAround(depth, "joinir.jump %return(%i$ : index)") +
                      "joinir.jump %return(%n : index) }\n");
}

std::string lowering::makeVariables(unsigned count) {
  std::string declare = repeat(count, R"(
    %v$ = joinir.var "v$" : index
    joinir.set %v$, %zero : index
  )");
  std::string update = repeat(count, R"(
    %k$ = arith.constant $ : index
    %old$ = joinir.get %v$ : index
    %hit$ = arith.cmpi ult, %old$, %k$ : index
    joinir.if %hit$ {
      %new$ = arith.addi %old$, %i : index
      joinir.set %v$, %new$ : index
    }
  )");
  std::string use = repeat(count, R"(
    %last$ = joinir.get %v$ : index
    memref.store %last$, %data[%last$] : memref<?xindex>
  )");
  return function("variables", declare + loopAround(update) + use);
}

std::string lowering::makeLoops(unsigned count) {
  std::string loops = repeat(count, R"(
    %at^ = joinir.loop %l(%i = %at$ : index) -> index {
      %end = arith.cmpi sge, %i, %n : index
      joinir.if %end { joinir.break %l(%i : index) }
      %c = memref.load %text[%i] : memref<?xi8>
      %isSpace = arith.cmpi eq, %c, %space : i8
      %isTab = arith.cmpi eq, %c, %tab : i8
      %blank = arith.ori %isSpace, %isTab : i1
      joinir.if %blank {
        %next = arith.addi %i, %one : index
        joinir.continue %l(%next : index)
      }
      joinir.break %l(%i : index)
    }
  )");
  return function("loops", "%at0 = arith.constant 0 : index" + loops +
                               "%result = arith.addi %at" +
                               std::to_string(count) + ", %one : index\n");
}

/// `for (name = 0; name < n; ++name) body`, whose `continue` is `%step_name`.
static std::string forLoop(const std::string &name, const std::string &body) {
  std::string result;
  for (char c : R"(memref.store %zero, %@_slot[] : memref<index>
    joinir.loop %loop_@ {
      %@ = memref.load %@_slot[] : memref<index>
      %@_goes = arith.cmpi slt, %@, %n : index
      joinir.if %@_goes {} else { joinir.break %loop_@ }
      joinir.join %step_@ {
    )" + body + R"(
        joinir.jump %step_@
      }
      %@_old = memref.load %@_slot[] : memref<index>
      %@_new = arith.addi %@_old, %one : index
      memref.store %@_new, %@_slot[] : memref<index>
      joinir.continue %loop_@
    }
  )")
    result += c == '@' ? name : std::string(1, c);
  return result;
}

std::string lowering::makeFunctions(unsigned count) {
  const std::string load = "%x = memref.load %data[%i] : memref<?xindex>\n";
  const std::string add = R"(
    %sum = memref.load %sum_slot[] : memref<index>
    %more = arith.addi %sum, %x : index
    memref.store %more, %sum_slot[] : memref<index>
  )";
  const std::array bodies = {// A sum, and a filtered one.
                             forLoop("i", load + add), forLoop("i", load + R"(
        %odd = arith.andi %x, %one : index
        %skip = arith.cmpi eq, %odd, %zero : index
        joinir.if %skip { joinir.jump %step_i })" + add),
                             // The number of leading blanks.
                             forLoop("i", R"(
        %c = memref.load %text[%i] : memref<?xi8>
        %isSpace = arith.cmpi eq, %c, %space : i8
        %isTab = arith.cmpi eq, %c, %tab : i8
        %blank = arith.ori %isSpace, %isTab : i1
        joinir.if %blank {} else { joinir.break %loop_i }
        %x = arith.constant 1 : index)" + add),
                             // A search, and one for a repeated element.
                             forLoop("i", load + R"(
        %found = arith.cmpi eq, %x, %n : index
        joinir.if %found { joinir.jump %return(%i : index) })"),
                             forLoop("i", load + forLoop("j", R"(
        %itself = arith.cmpi eq, %i, %j : index
        joinir.if %itself { joinir.jump %step_j }
        %y = memref.load %data[%j] : memref<?xindex>
        %same = arith.cmpi eq, %x, %y : index
        joinir.if %same { joinir.jump %return(%j : index) })") +
                                              add)};

  std::string result;
  for (unsigned index = 0; index != count; ++index)
    result += function("f" + std::to_string(index), R"(
      %i_slot = memref.alloca() : memref<index>
      %j_slot = memref.alloca() : memref<index>
      %sum_slot = memref.alloca() : memref<index>
      memref.store %zero, %sum_slot[] : memref<index>
      %result = joinir.join %return -> index {
      )" + bodies[index % bodies.size()] + R"(
        %total = memref.load %sum_slot[] : memref<index>
        joinir.jump %return(%total : index)
      }
    )");
  return result;
}
