//===- Text.cpp - The text of a value -------------------------------------===//

#include "Internal.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <unordered_set>
#include <vector>

namespace mlir::hako::runtime {

using Digits = std::array<char, 32>;

template <typename... Arguments>
static std::string_view format(Digits &digits, Arguments... arguments) {
  char *end = std::to_chars(digits.begin(), digits.end(), arguments...).ptr;
  return {digits.data(), size_t(end - digits.data())};
}

/// The fixed format would spell out a large number exactly, so this places the
/// point in the shortest digits itself.
static void appendFloat(std::string &text, double number) {
  if (!std::isnan(number) && std::signbit(number))
    text += '-';
  if (!std::isfinite(number)) {
    text += std::isnan(number) ? "NaN" : "inf";
    return;
  }
  Digits buffer;
  std::string digits(
      format(buffer, std::fabs(number), std::chars_format::scientific));
  size_t exponent = digits.find('e');
  int point = std::atoi(&digits[exponent + 1]) + 1;
  digits.erase(exponent).erase(1, 1);
  if (point <= 0)
    text.append("0.").append(-point, '0').append(digits);
  else if (size_t(point) >= digits.size())
    text.append(digits).append(point - digits.size(), '0');
  else
    text.append(digits.insert(point, "."));
}

/// Arrays may nest to any depth, and may hold themselves.
static void appendArray(std::string &text, const Collection *outermost) {
  std::vector<std::pair<const Collection *, int64_t>> path;
  std::unordered_set<const Collection *> open;
  auto enter = [&](const Collection *array) {
    bool isNew = open.insert(array).second;
    text += isNew ? "[" : "[...]";
    if (isNew)
      path.emplace_back(array, 0);
  };
  for (enter(outermost); !path.empty();) {
    auto &[array, next] = path.back();
    if (next == array->size) {
      text += ']';
      open.erase(array);
      path.pop_back();
      continue;
    }
    text += next ? ", " : "";
    Tagged element = array->elements[next++];
    if (element.is(Array))
      enter(element.get<Collection>());
    else
      appendText(text, element);
  }
}

void appendText(std::string &text, Tagged value) {
  Digits digits;
  switch (value.getTag()) {
  case String:
    text += value.getString();
    break;
  case Null:
    text += "void";
    break;
  case Bool:
    text += value.payload ? "true" : "false";
    break;
  case Int:
    text += format(digits, value.getInteger());
    break;
  case Float:
    appendFloat(text, value.getFloat());
    break;
  case Array:
    appendArray(text, value.get<Collection>());
    break;
  case Map:
    text.append("MapBox(size=")
        .append(format(digits, value.get<Collection>()->size)) += ')';
    break;
  case File:
    text += "FileBox";
    break;
  case Console:
    text += "ConsoleBox";
    break;
  default:
    text += getBoxName(value);
  }
}

Tagged hakoText(Tagged value) {
  if (value.is(String))
    return value;
  if (Digits digits; value.is(Int))
    return copyString(format(digits, value.getInteger()));
  std::string text;
  appendText(text, value);
  return copyString(text);
}

std::string describeKind(Tagged value) {
  static constexpr const char *kinds[] = {
      "a string",    "null",     "a bool",    "an integer",  "a float",
      "an ArrayBox", "a MapBox", "a FileBox", "a ConsoleBox"};
  if (value.getTag() > FirstBox)
    return kinds[-value.getTag()];
  return "box '" + std::string(getBoxName(value)) + "'";
}

} // namespace mlir::hako::runtime
