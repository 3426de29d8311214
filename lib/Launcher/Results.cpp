//===- Results.cpp - Print an entry's results -----------------------------===//
#include "joinir/Launcher/Launcher.h"

#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

/// Digits in base 2^32, lowest first.
using Limbs = std::vector<uint32_t>;

static void negate(Limbs &limbs) {
  bool carry = true;
  for (uint32_t &limb : limbs) {
    limb = ~limb + carry;
    carry = carry && limb == 0;
  }
}

/// Divides by ten, and returns the remainder.
static unsigned takeLastDigit(Limbs &limbs) {
  uint64_t rest = 0;
  for (auto limb = limbs.rbegin(); limb != limbs.rend(); ++limb) {
    rest = rest << 32 | *limb;
    *limb = rest / 10;
    rest %= 10;
  }
  while (!limbs.empty() && limbs.back() == 0)
    limbs.pop_back();
  return rest;
}

void joinirPrintResult(uint64_t word, int64_t wordsToCome) {
  static Limbs limbs;
  limbs.push_back(static_cast<uint32_t>(word));
  limbs.push_back(word >> 32);
  if (wordsToCome > 0)
    return;

  bool isNegative = word >> 63;
  if (isNegative)
    negate(limbs);
  std::string digits;
  while (!limbs.empty())
    digits.insert(digits.begin(),
                  static_cast<char>('0' + takeLastDigit(limbs)));
  std::printf("%s%s\n", isNegative ? "-" : "", digits.c_str());
}

template <typename Float>
static void printFloat(Float number) {
  std::array<char, 32> text{};
  // The sign of a NaN differs between correct ways to compute it.
  std::to_chars(text.data(), &text.back(),
                std::isnan(number) ? std::fabs(number) : number);
  std::puts(text.data());
}

void joinirPrintResultF32(float number) { printFloat(number); }
void joinirPrintResultF64(double number) { printFloat(number); }

int mlir::joinir::finishOutput(int status) {
  if (std::fflush(stdout) == 0 && !std::ferror(stdout))
    return status;
  // The write that failed may be long past, so another one finds the reason.
  bool failsAgain = std::putchar('\n') == EOF || std::fflush(stdout) != 0;
  std::fprintf(stderr, "error: cannot write the output: %s\n",
               failsAgain ? std::strerror(errno) : "part of it was lost");
  return 1;
}
