//===- Generator.cpp - Random control flow around those values ------------===//
#include "Writer.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir::kernels;

void Writer::writeBlock(Body body) {
  size_t numVariables = variables.size(), numReadable = readable.size();
  line("{{");
  body();
  line("}");
  variables.resize(numVariables);
  readable.resize(numReadable);
  hasEnded = false;
}

void Writer::writeStatements(int64_t most) {
  for (; most > 0 && budget > 0 && !hasEnded; --most) {
    --budget;
    writeStatement();
  }
}

void Writer::writeStatement() {
  int64_t choice = random.between(0, 99);
  if (choice < 8) {
    Sort sort = chooseSort();
    variables.push_back(declare(sort, writeValue(sort)));
  } else if (choice < 30) {
    writeEffect();
  } else if (choice < 50) {
    writeIf(writeCondition(), [&] { writeExit(); });
  } else if (choice < 56) {
    writeIf(writeCondition(), [&] { writeArm(); });
  } else if (choice < 63) {
    writeIf(writeCondition(), [&] { writeArm(); }, [&] { writeArm(); });
  } else if (choice < 67) {
    writeSwitch();
  } else if (choice < 82) {
    writeCountedLoop();
  } else if (choice < 89) {
    writeFreeLoop();
  } else if (choice < 93) {
    writeLabelled(/*isLoop=*/false, [&] { writeStatements(3); });
  } else if (kind == Kind::Buffers) {
    writeTemporary();
  } else {
    // A variable that is not set on the paths where nothing reads it.
    Variable late = declare(chooseSort(), "");
    Name isSet = writeCondition();
    writeIf(isSet, [&] { set(late, writeValue(late.sort)); });
    writeStatements(1);
    writeIf(isSet, [&] { mixAll(late.sort, get(late)); });
  }
}

void Writer::writeEffect() {
  Variable variable = random.pick(variables);
  int64_t choice = random.between(0, 9);
  if (choice < 3 && runsOnLanes(kind))
    mix(writeSubgroupOp(writeNumber(0)));
  else if (choice < 5 && variable.sort != Sort::Number)
    set(variable, writeUpdated(variable.sort, get(variable)));
  else if (choice < 8)
    set(variable, writeValue(variable.sort));
  else
    mix(writeNumber());
}

void Writer::writeArm() {
  writeStatements(random.between(0, 2));
  if (random.percent(60))
    writeEffect();
  if (random.percent(25))
    writeExit();
}

void Writer::writeIf(const Name &condition, Body body, Body otherwise) {
  line("joinir.if {0}", condition);
  writeBlock(body);
  if (!otherwise)
    return;
  line("else");
  writeBlock(otherwise);
}

void Writer::writeSwitch() {
  line("joinir.switch {0} : i32", writeBelow(5));
  for (int64_t next = 0, left = random.between(0, 3); left != 0; --left) {
    line("case {0}", next++);
    if (random.percent(30))
      line(", {0}", next++);
    writeBlock([&] { writeArm(); });
  }
  line("default");
  writeBlock([&] { writeArm(); });
}

void Writer::writeLeave(size_t target) {
  std::vector<Name> values, types;
  for (Sort sort : targets[target].results) {
    // A temporary may outlive its block only by leaving before it is freed.
    bool escapes = sort == Sort::Buffer && !temporaries.empty() &&
                   target < temporaries.back().numTargets && random.percent(60);
    values.push_back(escapes ? temporaries.back().buffer : writeValue(sort));
    types.emplace_back(getType(sort));
  }
  line("joinir.{0} {1}", targets[target].isLoop ? "break" : "jump",
       targets[target].label);
  if (!values.empty())
    line("({0} : {1})", llvm::join(values, ", "), llvm::join(types, ", "));
  hasEnded = true;
}

void Writer::writeExit() {
  if (random.percent(40))
    writeEffect();
  size_t target = targets.size() - 1;
  if (random.percent(45))
    target = random.between(0, target);
  if (!targets[target].isLoop || random.percent(65))
    return writeLeave(target);
  if (targets[target].step)
    targets[target].step();
  line("joinir.continue {0}", targets[target].label);
  hasEnded = true;
}

/// Writes a loop or join with results of its own. Unless `body` ends in an
/// exit, a loop then goes on, and a join is left.
void Writer::writeLabelled(bool isLoop, Body body) {
  Target target{makeName(), {}, isLoop};
  Name results = makeName();
  std::vector<Name> types;
  for (int64_t count = random.oneOf({0, 0, 1, 1, 2}); count != 0; --count)
    types.emplace_back(getType(target.results.emplace_back(chooseSort())));
  if (!types.empty())
    line("{0}:{1} =", results, types.size());
  line("joinir.{0} {1}", isLoop ? "loop" : "join", target.label);
  if (!types.empty())
    line("-> ({0})", llvm::join(types, ", "));
  targets.push_back(target);
  writeBlock([&] {
    body();
    if (hasEnded)
      return;
    if (!isLoop)
      return writeLeave(targets.size() - 1);
    if (targets.back().step)
      targets.back().step();
    line("joinir.continue {0}", target.label);
  });
  targets.pop_back();
  for (auto [index, sort] : llvm::enumerate(target.results))
    variables.push_back(declare(sort, results + "#" + std::to_string(index)));
}

void Writer::writeCountedLoop() {
  bool isDown = random.percent(20);
  Name low = random.percent(70) ? constant(0) : writeBelow(2);
  Name high = random.percent(30) ? constant(3) : writeBelow(5);
  Name stride = constant(random.oneOf({1, 1, 1, 2}));
  if (random.percent(20))
    stride = binary("addi", writeBelow(2), stride);
  const char *flags = random.percent(70) ? "overflow<nsw>" : "";
  Variable counter = declare(Sort::Number, isDown ? high : low);
  writeLabelled(/*isLoop=*/true, [&] {
    targets.back().step = [=] {
      set(counter, op("arith.{0} {1}, {2} {3} : i32", isDown ? "subi" : "addi",
                      get(counter), stride, flags));
    };
    Name now = get(counter);
    readable.push_back(now);
    if (random.percent(15))
      readable.push_back(writeNumber());
    bool isInclusive = random.percent(25);
    Name isDone = compare(isInclusive ? "sgt" : "sge", isDown ? low : now,
                          isDown ? now : high);
    writeIf(isDone, [&] {
      if (random.percent(25))
        writeEffect();
      writeLeave(targets.size() - 1);
    });
    writeStatements(3);
    writeEffect();
  });
}

/// A loop that counts its trips but is no counted loop.
void Writer::writeFreeLoop() {
  Variable trips = declare(Sort::Number, constant(1));
  writeLabelled(/*isLoop=*/true, [&] {
    if (random.percent(50))
      writeEffect();
    Name now = get(trips);
    set(trips, binary("addi", now, now));
    Name limit = writeBelow(9);
    writeIf(compare("sgt", now, limit), [&] {
      if (random.percent(50))
        writeEffect();
      writeLeave(targets.size() - 1);
    });
    writeStatements(2);
    writeArm();
  });
}

/// A buffer that is read through another name, and then freed.
void Writer::writeTemporary() {
  Name buffer = writeFresh(Sort::Buffer);
  Name other = get(pickVariable(Sort::Buffer));
  Name either = op("joinir.if {0} -> memref<4xi32> {{ joinir.yield {1} : "
                   "memref<4xi32> } else {{ joinir.yield {2} : memref<4xi32> }",
                   writeCondition(), other, buffer);
  temporaries.push_back({random.percent(50) ? buffer : either, targets.size()});
  writeStatements(2);
  temporaries.pop_back();
  mixAll(Sort::Buffer, either);
  line("memref.dealloc {0} : memref<4xi32>", buffer);
}

/// Writes statements inside a join that gives `%r`.
void Writer::writeBody(const std::vector<Sort> &results) {
  hash = declare(Sort::Number, readable.back());
  for (int64_t count = random.between(1, 3); count != 0; --count) {
    Sort sort = chooseSort();
    variables.push_back(declare(sort, writeFresh(sort)));
  }
  line("%r:{0} = joinir.join %return -> ({1})", results.size(),
       llvm::join(
           llvm::map_range(results,
                           [](Sort sort) { return StringRef(getType(sort)); }),
           ", "));
  targets.push_back({"%return", results, /*isLoop=*/false});
  budget = random.between(2, 12);
  writeBlock([&] {
    while (budget > 0)
      writeStatements(budget);
    for (const Variable &variable : variables)
      if (random.percent(70))
        mixAll(variable.sort, get(variable));
    writeLeave(0);
  });
}

std::string Writer::writeModule() {
  if (runsOnLanes(kind)) {
    line("gpu.module @module{0} {{", seed);
    if (kind == Kind::Lanes)
      line("func.func @total(%x: i32) -> i32 {{\n"
           "%sum = gpu.subgroup_reduce add %x : (i32) -> i32\n"
           "return %sum : i32\n}");
    line("gpu.func @kernel(%in: memref<{0}xi32>, %out: memref<{0}xi32>) kernel "
         "attributes {{spirv.entry_point_abi = "
         "#spirv.entry_point_abi<workgroup_size = [{0}, 1, 1]>} {{",
         kernelBufferSize);
    line("%lane = gpu.thread_id x");
    readable = {
        op("arith.index_cast %lane : index to i32"),
        op("memref.load %in[%lane] : memref<{0}xi32>", kernelBufferSize)};
    writeBody({Sort::Number});
    mix("%r#0");
    line("memref.store {0}, %out[%lane] : memref<{1}xi32>", get(hash),
         kernelBufferSize);
    line("gpu.return\n}\n}");
    return text;
  }

  Sort sort = chooseSort();
  line("func.func private @work(%x: i32, %y: i32) -> ({0}, i32) {{",
       getType(sort));
  readable = {"%x", "%y"};
  writeBody({sort});
  line("return %r#0, {0} : {1}, i32\n}", get(hash), getType(sort));

  line("func.func @main(%x: i32, %y: i32) -> i32 {{");
  line("%r:2 = func.call @work(%x, %y) : (i32, i32) -> ({0}, i32)",
       getType(sort));
  hash = declare(Sort::Number, "%r#1");
  mixAll(sort, "%r#0");
  line("return {0} : i32\n}", get(hash));
  return text;
}

std::string mlir::joinir::kernels::generate(uint64_t seed, Kind kind) {
  return Writer(seed, kind).writeModule();
}
