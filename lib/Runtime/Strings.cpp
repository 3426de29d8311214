//===- Strings.cpp - Searching and rewriting strings ----------------------===//

#include "Internal.h"

#include <algorithm>

namespace mlir::hako::runtime {

using std::string_view;

/// Like `string_view::find`, but linear in the worst case.
static size_t findPart(string_view text, string_view part, size_t from) {
  if (from > text.size() || part.size() > text.size() - from)
    return string_view::npos;
  if (part.size() <= 1)
    return part.empty() ? from : text.find(part[0], from);
  const void *found =
      memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found ? static_cast<const char *>(found) - text.data()
               : string_view::npos;
}

Tagged hakoIndexOf(Tagged text, Tagged part, Tagged from) {
  return Tagged::integer(
      int64_t(findPart(text.getString(), part.getString(),
                       std::max<int64_t>(from.getInteger(), 0))));
}

/// Like `string_view::rfind`, but linear in the worst case.
static size_t findLastPart(string_view text, string_view part) {
  constexpr size_t maxShortPart = 16;
  if (part.size() <= maxShortPart || part.size() > text.size())
    return text.rfind(part);
  // The C library searches only forward, so it gets the text's end reversed.
  // That piece doubles, so that a match near the end is found at once.
  std::string wanted(part.rbegin(), part.rend()), end;
  while (end.size() != text.size()) {
    size_t size = std::min(2 * std::max(end.size(), part.size()), text.size());
    end.assign(text.rbegin(), text.rbegin() + ptrdiff_t(size));
    if (size_t found = findPart(end, wanted, 0); found != string_view::npos)
      return text.size() - found - part.size();
  }
  return string_view::npos;
}

Tagged hakoLastIndexOf(Tagged text, Tagged part) {
  return Tagged::integer(
      int64_t(findLastPart(text.getString(), part.getString())));
}

/// The length of the white space character that `text` starts or ends with.
static size_t measureSpace(string_view text, bool atEnd) {
  // Unicode's White_Space property, beyond ASCII.
  static constexpr string_view wideSpaces[] = {
      "\u0085", "\u00a0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003",
      "\u2004", "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200a",
      "\u2028", "\u2029", "\u202f", "\u205f", "\u3000"};
  if (text.empty())
    return 0;
  unsigned char edge = atEnd ? text.back() : text.front();
  if (edge < 0x80)
    return edge == ' ' || (edge >= '\t' && edge <= '\r');
  for (string_view space : wideSpaces)
    if (text.size() >= space.size() &&
        text.substr(atEnd ? text.size() - space.size() : 0, space.size()) ==
            space)
      return space.size();
  return 0;
}

Tagged hakoTrim(Tagged string) {
  string_view text = string.getString();
  while (size_t size = measureSpace(text, /*atEnd=*/false))
    text.remove_prefix(size);
  while (size_t size = measureSpace(text, /*atEnd=*/true))
    text.remove_suffix(size);
  return Tagged::view(text);
}

/// Visits the parts of `text` between separators. An empty separator stands
/// between characters.
template <typename Visitor>
static void forEachPart(string_view text, string_view separator,
                        Visitor visit) {
  auto findEnd = [&] {
    if (!separator.empty())
      return findPart(text, separator, 0);
    size_t end = 1;
    while (end < text.size() && (text[end] & 0xc0) == 0x80)
      ++end;
    return end;
  };
  for (size_t end; (end = findEnd()) < text.size();
       text.remove_prefix(end + separator.size()))
    visit(text.substr(0, end));
  if (!text.empty() || !separator.empty())
    visit(text);
}

Tagged hakoReplace(Tagged text, Tagged old, Tagged replacement) {
  // An empty string also occurs at both ends.
  std::string result(old.head == 0 ? replacement.getString() : "");
  forEachPart(text.getString(), old.getString(), [&](string_view part) {
    result.append(part).append(replacement.getString());
  });
  result.resize(result.size() - (old.head == 0 ? 0 : replacement.head));
  return copyString(result);
}

Tagged hakoSplit(Tagged text, Tagged separator) {
  Tagged parts = hakoNewArray();
  forEachPart(text.getString(), separator.getString(), [&](string_view part) {
    hakoArrayPush(parts, Tagged::view(part));
  });
  return parts;
}

static Tagged flipCase(Tagged string, char first, char last) {
  string_view text = string.getString();
  Tagged result = allocateString(text.size());
  std::transform(text.begin(), text.end(), result.get<char>(), [&](char byte) {
    return byte >= first && byte <= last ? char(byte ^ 0x20) : byte;
  });
  return result;
}

Tagged hakoToUpper(Tagged text) { return flipCase(text, 'a', 'z'); }

Tagged hakoToLower(Tagged text) { return flipCase(text, 'A', 'Z'); }

} // namespace mlir::hako::runtime
