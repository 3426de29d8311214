//===- Kernels.cpp - Single loops, at each length of run ------------------===//

#include "Contest.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <cstring>
#include <random>

using namespace scanners;

namespace {
/// A function `k_NAME` of `micro.c`, and the input that it wants.
struct Kernel {
  const char *name;
  /// The elements of a run are drawn from these, and `stop` ends it. With no
  /// stop, the kernel is given the runs' lengths.
  llvm::StringRef passing;
  std::optional<int64_t> stop;
  unsigned elementBytes = 1;
  /// Makes elements that lie on both sides of the kernel's threshold.
  int64_t scale = 1;
};

/// Laid out as the kernels' `Case`.
struct Case {
  const void *first, *second;
  size_t size;
  const uint32_t *lengths;
  size_t numRuns;
};

struct Input {
  Input(const Kernel &kernel, unsigned shortest, unsigned longest);
  /// The second differs from the first at each stop.
  std::string first, second;
  std::vector<uint32_t> lengths;
  Case asCase;
};
} // namespace

static constexpr unsigned rounds = 60;
static constexpr size_t inputBytes = 256 << 10;
static constexpr llvm::StringLiteral digits = "0123456789",
                                     prose = "some 12 words, 345 more";
static const Kernel kernels[] = {
    {"ws", "     \n\t\r", 'x'},         {"digits", digits, ','},
    {"ident", "abcxyzABCXYZ019_", ' '}, {"str", prose, '"'},
    {"delim", "some words", ','},       {"delim3", "some words", ','},
    {"rtrim", "     \n\t\r", 'x'},      {"atoi", digits, ','},
    {"mismatch", prose, '.'},           {"gt32", prose, 2000, 4},
    {"gt64", prose, 2000, 8},           {"literal", prose, {}},
    {"digits_slice", digits, {}},       {"count_byte", prose, {}},
    {"sum_digits", prose, {}},          {"count_gt32", prose, {}, 4, 8},
    {"sum_gt64", prose, {}, 8, 8}};

Input::Input(const Kernel &kernel, unsigned shortest, unsigned longest) {
  std::mt19937 random(1);
  auto append = [&](std::string &to, int64_t element) {
    to.append(reinterpret_cast<const char *>(&element), kernel.elementBytes);
  };
  while (first.size() + lengths.size() < inputBytes) {
    lengths.push_back(shortest + random() % (longest - shortest + 1));
    for (unsigned left = lengths.back(); left > 0; --left) {
      int64_t element =
          kernel.passing[random() % kernel.passing.size()] * kernel.scale;
      append(first, element);
      append(second, element);
    }
    if (kernel.stop) {
      append(first, *kernel.stop);
      append(second, *kernel.stop + 1);
    }
  }
  asCase = {first.data(), second.data(), first.size() / kernel.elementBytes,
            lengths.data(), lengths.size()};
}

static Entrant enter(const Build &build, const std::string &name,
                     void *function, const std::shared_ptr<Input> &input) {
  bool takesMemRefs = build.way == "memref";
  return {
      name, build.isOurs(), [=] {
        const Case &all = input->asCase;
        size_t bytes = input->first.size();
        if (!takesMemRefs)
          return reinterpret_cast<uint64_t (*)(const Case *)>(function)(&all);
        return reinterpret_cast<uint64_t (*)(MEMREF_TYPES, MEMREF_TYPES, size_t,
                                             MEMREF_TYPES, size_t)>(function)(
            MEMREF(all.first, bytes), MEMREF(all.second, bytes), all.size,
            MEMREF(all.lengths, all.numRuns), all.numRuns);
      }};
}

static void addKernel(const std::string &plain, const std::string &group,
                      const Kernel &kernel, unsigned shortest,
                      unsigned longest) {
  std::string symbol = std::string("k_") + kernel.name;
  addContest(group, kernel.name + ("/" + std::to_string(longest)), rounds, [=] {
    static std::vector<Build> builds = buildAll(plain + "/micro.c");
    auto input = std::make_shared<Input>(kernel, shortest, longest);
    std::vector<Entrant> entrants;
    if (group == "glibc") {
      static Build glibc = buildAll(plain + "/glibc.c", /*peersOnly=*/true)[0];
      entrants.push_back(enter(glibc, "glibc", glibc.lookup(symbol), input));
    }
    for (const Build &build : builds)
      if (build.isOurs() || group != "glibc")
        entrants.push_back(
            enter(build, build.way, build.lookup(symbol), input));
    return entrants;
  });
}

void scanners::addKernels(const std::string &data) {
  std::string plain = data + "/../plain";
  if (!llvm::sys::fs::exists(plain + "/micro.c")) {
    llvm::errs() << "skipping the kernels: no " << plain << "/micro.c\n";
    return;
  }
  constexpr unsigned longest = 65536;
  for (const Kernel &kernel : kernels) {
    for (unsigned length : {0u, 1u, 4u, 16u, 64u, 256u, 4096u, longest})
      addKernel(plain, "fixed", kernel, length, length);
    for (unsigned length : {4u, 16u, 64u, 256u, 4096u, longest})
      addKernel(plain, "random", kernel, 0, length);
    if (llvm::is_contained(
            {"ws", "digits", "ident", "str", "delim", "delim3", "literal"},
            llvm::StringRef(kernel.name)))
      addKernel(plain, "glibc", kernel, longest, longest);
  }
}
