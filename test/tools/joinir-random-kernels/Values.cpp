//===- Values.cpp - Random numbers, tensors and buffers -------------------===//
// Each call that writes or draws has a statement of its own, so that a seed
// means the same whichever argument a compiler evaluates first.
//===----------------------------------------------------------------------===//

#include "Writer.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir::kernels;

const char *Writer::getType(Sort sort) {
  static constexpr std::array types = {"i32", "tensor<4xi32>", "tensor<?xi32>",
                                       "memref<4xi32>"};
  return types[llvm::to_underlying(sort)];
}

Sort Writer::chooseSort() {
  if (runsOnLanes(kind) || random.percent(25))
    return Sort::Number;
  return kind == Kind::Buffers
             ? Sort::Buffer
             : random.oneOf({Sort::Tensor, Sort::Tensor, Sort::DynamicTensor,
                             Sort::Buffer});
}

Writer::Variable Writer::declare(Sort sort, const Name &value) {
  Variable variable{op("joinir.var \"v\" : {0}", getType(sort)), sort};
  if (!value.empty())
    set(variable, value);
  return variable;
}

Name Writer::get(const Variable &variable) {
  return op("joinir.get {0} : {1}", variable.name, getType(variable.sort));
}

void Writer::set(const Variable &variable, const Name &value) {
  line("joinir.set {0}, {1} : {2}", variable.name, value,
       getType(variable.sort));
}

Writer::Variable Writer::pickVariable(Sort sort) {
  auto alike = llvm::filter_to_vector(
      variables, [&](const Variable &other) { return other.sort == sort; });
  if (!alike.empty())
    return random.pick(alike);
  return variables.emplace_back(declare(sort, writeFresh(sort)));
}

Name Writer::constant(int64_t value) {
  return op("arith.constant {0} : i32", value);
}

Name Writer::binary(const char *name, const Name &a, const Name &b) {
  return op("arith.{0} {1}, {2} : i32", name, a, b);
}

Name Writer::compare(const char *predicate, const Name &a, const Name &b) {
  return op("arith.cmpi {0}, {1}, {2} : i32", predicate, a, b);
}

Name Writer::writeValue(Sort sort) {
  if (sort == Sort::Number)
    return writeNumber();
  if (random.percent(30))
    return writeFresh(sort);
  Name old = get(pickVariable(sort));
  return random.percent(50) ? old : writeUpdated(sort, old);
}

Name Writer::writeNumber(int depth) {
  int64_t choice = random.between(0, depth == 0 ? 49 : 99);
  if (choice < 8)
    return constant(random.between(0, 5));
  if (choice < 28)
    return random.pick(readable);
  if (choice < 50)
    return get(random.percent(40) ? hash : pickVariable(Sort::Number));
  if (choice < 75) {
    Name a = writeNumber(depth - 1);
    Name b = writeNumber(depth - 1);
    return binary(random.oneOf({"addi", "subi", "muli", "xori"}), a, b);
  }
  if (runsOnLanes(kind))
    return writeSubgroupOp(writeNumber(depth - 1));
  Variable from = random.pick(variables);
  Name whole = get(from);
  return from.sort == Sort::Number
             ? whole
             : writeElement(from.sort, whole, writeIndex(from.sort, whole));
}

Name Writer::writeBelow(int64_t limit) {
  Name number = writeNumber(1);
  return binary("remui", number, constant(limit));
}

Name Writer::writeCondition() {
  Name number = writeBelow(random.between(2, 4));
  Name other = constant(random.between(0, 1));
  return compare(random.oneOf({"eq", "eq", "ne"}), number, other);
}

Name Writer::writeIndex(Sort sort, const Name &whole) {
  Name number = writeNumber(0);
  Name size;
  if (sort == Sort::DynamicTensor) {
    Name dim = op("tensor.dim {0}, {1} : tensor<?xi32>", whole,
                  op("arith.constant 0 : index"));
    size = op("arith.index_cast {0} : index to i32", dim);
  } else {
    size = constant(4);
  }
  return op("arith.index_cast {0} : i32 to index",
            binary("remui", number, size));
}

Name Writer::writeElement(Sort sort, const Name &whole, const Name &index) {
  return op("{0} {1}[{2}] : {3}",
            sort == Sort::Buffer ? "memref.load" : "tensor.extract", whole,
            index, getType(sort));
}

Name Writer::writeFresh(Sort sort) {
  if (sort == Sort::Tensor && random.percent(15))
    return op("arith.constant dense<[{0}, 7, 8, 9]> : tensor<4xi32>",
              random.between(0, 9));
  std::vector<Name> elements = {readable.front(), random.pick(readable),
                                get(hash), readable.back()};
  if (sort == Sort::Number)
    return elements[1];
  if (sort == Sort::Buffer) {
    Name buffer = op("memref.alloc() : memref<4xi32>");
    for (auto [index, element] : llvm::enumerate(elements))
      line("memref.store {0}, {1}[{2}] : memref<4xi32>", element, buffer,
           op("arith.constant {0} : index", index));
    return buffer;
  }
  elements.resize(sort == Sort::Tensor ? 4 : random.between(2, 4));
  Name tensor = op("tensor.from_elements {0} : tensor<{1}xi32>",
                   llvm::join(elements, ", "), elements.size());
  return sort == Sort::Tensor
             ? tensor
             : op("tensor.cast {0} : tensor<{1}xi32> to tensor<?xi32>", tensor,
                  elements.size());
}

Name Writer::writeUpdated(Sort sort, const Name &old) {
  if (sort == Sort::Tensor && random.percent(20)) {
    Name from = get(pickVariable(sort));
    Name half = op("tensor.extract_slice {0}[{1}] [2] [1] : tensor<4xi32> to "
                   "tensor<2xi32>",
                   from, random.between(0, 2));
    return op("tensor.insert_slice {0} into {1}[{2}] [2] [1] : tensor<2xi32> "
              "into tensor<4xi32>",
              half, old, random.between(0, 2));
  }
  Name element = writeNumber(1);
  Name index = writeIndex(sort, old);
  if (sort != Sort::Buffer)
    return op("tensor.insert {0} into {1}[{2}] : {3}", element, old, index,
              getType(sort));
  line("memref.store {0}, {1}[{2}] : memref<4xi32>", element, old, index);
  return old;
}

Name Writer::writeSubgroupOp(const Name &operand) {
  int64_t choice = kind == Kind::Portable ? 0 : random.between(0, 5);
  if (choice == 1)
    return op("gpu.subgroup_reduce add {0} : (i32) -> i32", operand);
  if (choice == 2)
    return op("func.call @total({0}) : (i32) -> i32", operand);
  if (choice != 0)
    return op("gpu.subgroup_broadcast {0}, first_active_lane : i32",
              binary("addi", operand, readable.front()));
  Name distance = constant(random.between(1, 3));
  Name width = constant(32);
  Name result = makeName();
  line("{0}:2 = gpu.shuffle xor {1}, {2}, {3} : i32", result, operand, distance,
       width);
  return result + "#0";
}

void Writer::mix(const Name &number) {
  Name old = get(hash);
  set(hash, binary("addi", binary("muli", old, constant(31)), number));
}

void Writer::mixAll(Sort sort, const Name &value) {
  if (sort == Sort::Number)
    return mix(value);
  for (int index : llvm::seq(sort == Sort::DynamicTensor ? 2 : 4))
    mix(writeElement(sort, value, op("arith.constant {0} : index", index)));
}
