//===- Inputs.cpp - Buffers that give scans something to do ---------------===//
#include "Generator.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <cstring>

using namespace mlir;
using namespace mlir::joinir::fuzz;

using Elements = std::vector<int64_t>;

/// Runs of members and of non-members, from empty to several blocks long.
static Elements makeRuns(ModuleGenerator &module, size_t size) {
  Random &random = module.random;
  int64_t longest = random.oneOf({4, 20, 20, 150, 150, 700});
  Elements elements;
  while (elements.size() < size) {
    if (!module.literals.empty() && random.percent(50)) {
      llvm::append_range(elements, random.pick(module.literals));
      if (random.percent(40))
        elements.pop_back();
      continue;
    }
    const ElementClass &members = random.pick(module.classes);
    bool isMember = random.percent(50);
    bool isUniform = random.percent(15);
    int64_t value = members.sample(random, isMember);
    for (int64_t count = random.between(1, random.percent(30) ? 3 : longest);
         count > 0; --count)
      elements.push_back(isUniform ? value : members.sample(random, isMember));
  }
  elements.resize(size);
  // A loop whose bound lies beyond the buffer may stop at its very end.
  for (size_t end : {size_t{0}, size - 1})
    if (size > 0 && random.percent(end ? 50 : 15)) {
      const ElementClass &members = random.pick(module.classes);
      elements[end] = members.sample(random, !members.contains(elements[end]));
    }
  return elements;
}

/// A value above 255 stands for an odd one: a NaN, or high bits that are set.
static void putElement(uint8_t *address, Scalar type, int64_t value) {
  double number = value > 255 ? (value % 2 ? NAN : -0.0) : value;
  auto single = static_cast<float>(number);
  if (value > 255)
    value =
        (value & 255) | static_cast<int64_t>(uint64_t{1} << (type.width - 1));
  const void *bits = &value;
  if (type.isFloat())
    bits = type == f32 ? static_cast<const void *>(&single) : &number;
  std::memcpy(address, bits, type.width / 8);
}

/// A view of `size` elements that touches one of its arena's guard pages.
static View place(ModuleGenerator &module, unsigned arena, int64_t size,
                  int64_t stride) {
  int64_t elementSize = module.element.width / 8;
  int64_t span = size ? (size - 1) * std::abs(stride) + 1 : 0;
  int64_t first =
      module.random.percent(65) ? arenaSize / elementSize - span : 0;
  if (stride < 0)
    first += span - 1;
  if (module.isStrided)
    return {arena, 0, first, size, stride};
  return {arena, first * elementSize, 0, size, 1};
}

/// Places `%s` and `%t` at the two ends of the last arena, or over a buffer.
static void addStateAndTable(ModuleGenerator &module, Input &input,
                             int64_t tableSize) {
  Random &random = module.random;
  auto placeBytes = [&](int64_t origin, int64_t size) -> View {
    if (random.percent(88))
      return {arenaCount - 1, origin, 0, size, 1};
    View other = random.oneOf({input.a, input.b});
    int64_t inside =
        other.offset + other.stride * random.between(0, other.size);
    origin = other.origin + inside * module.element.width / 8 - size + 8;
    return {other.arena, std::clamp<int64_t>(origin, 0, arenaSize - size) & ~7,
            0, size, 1};
  };
  input.arenas.back().assign(arenaSize, 0);
  input.state = placeBytes(0, stateSize);
  input.table = placeBytes(arenaSize - tableSize, tableSize);
  if (!module.usesTable)
    return;
  uint8_t *table = &input.arenas[input.table.arena][input.table.origin];
  int64_t noise = random.oneOf({0, 31});
  for (int64_t byte = 0; byte < tableSize; ++byte) {
    table[byte] = random.between(0, noise) << 3;
    for (auto [bit, members] : llvm::enumerate(module.classes))
      table[byte] |= members.contains(byte) << bit;
  }
}

Input ModuleGenerator::makeInput() {
  int64_t elementSize = element.width / 8;
  int64_t stride = isStrided ? random.oneOf({1, 1, 2, 3, -1}) : 1;
  int64_t size = random.between(0, random.oneOf({8, 70, 140, 140, 300, 600}));
  size = std::min(size, arenaSize / elementSize / std::abs(stride));

  Elements first = makeRuns(*this, size);
  if (elementSize > 1 && size > 0 && random.percent(30))
    random.pick(first) += 256;
  Elements second = random.percent(85) ? first : makeRuns(*this, size);
  if (size > 0 && random.percent(70))
    random.pick(second) ^= 1 << random.between(0, 7);
  if (random.percent(10))
    second.resize(random.between(0, size));

  Input input;
  input.a = place(*this, 0, size, stride);
  input.b = place(*this, 1, static_cast<int64_t>(second.size()), stride);
  for (auto [view, elements] :
       {std::pair(input.a, &first), std::pair(input.b, &second)}) {
    // A scan that strays outside the buffer is likely to go on.
    std::vector<uint8_t> &arena = input.arenas[view.arena];
    arena.assign(arenaSize, size ? random.pick(first) & 255 : 0);
    for (int64_t index = 0; index < view.size; ++index)
      putElement(&arena[view.origin +
                        (view.offset + index * view.stride) * elementSize],
                 element, (*elements)[index]);
  }

  if (random.percent(22)) { // The two overlap.
    input.b = input.a;
    View &later = random.percent(50) ? input.a : input.b;
    int64_t shift = std::min<int64_t>(size, random.oneOf({0, 1, 1, 2, 17, 40}));
    later.size -= shift;
    (isStrided ? later.offset : later.origin) +=
        shift * (isStrided ? stride : elementSize);
    size = input.a.size;
  }

  // A table need have no entries beyond those that the input selects.
  int64_t greatest = size ? *llvm::max_element(first) : 0;
  addStateAndTable(*this, input,
                   random.percent(70) ? 256
                                      : std::min<int64_t>(greatest + 1, 256));

  input.x = random.percent(50) ? 0 : random.between(0, size / 2 + 3);
  if (random.percent(6))
    input.x = size + random.between(-1, 70);
  input.y = random.percent(60) ? size : random.between(size / 2, size);
  if (random.percent(12))
    input.y = random.oneOf<int64_t>(
        {size + 1, size + 100, 0x7fff, 0x7fffffff, INT64_MAX, -1});
  input.z = size && random.percent(80) ? random.pick(first) & 255
                                       : random.between(0, 255);
  return input;
}
