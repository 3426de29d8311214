//===- Arrays.cpp - ArrayBox ----------------------------------------------===//

#include "Internal.h"

#include <algorithm>
#include <cmath>

namespace mlir::hako::runtime {

namespace {
struct ArrayBox : Collection {
  int64_t capacity;
  /// Pairs are common enough to deserve a single allocation.
  Tagged first[2];
};
} // namespace

Tagged hakoNewArray() {
  auto *array = static_cast<ArrayBox *>(allocate(sizeof(ArrayBox)));
  array->elements = array->first;
  array->capacity = std::size(array->first);
  return Tagged::pointer(Array, array);
}

[[gnu::noinline]] static void grow(ArrayBox &array) {
  array.capacity = 2 * array.capacity + 3;
  auto *elements =
      static_cast<Tagged *>(allocate(array.capacity * sizeof(Tagged)));
  std::copy_n(array.elements, array.size, elements);
  std::fill_n(array.first, std::size(array.first), Tagged::null());
  array.elements = elements;
}

Tagged hakoArrayPush(Tagged self, Tagged element) {
  ArrayBox &array = *self.get<ArrayBox>();
  if (array.size == array.capacity)
    grow(array);
  array.elements[array.size++] = element;
  return Tagged::null();
}

Tagged hakoArrayExtend(Tagged self, Tagged index, Site site) {
  int64_t size = self.get<ArrayBox>()->size;
  if (!index.is(Int))
    fail(site,
         "an array's index must be an integer, not " + describeKind(index));
  if (index.getInteger() != size)
    fail(site, "index " + std::to_string(index.getInteger()) +
                   " is out of range for an array of length " +
                   std::to_string(size));
  return hakoArrayPush(self, Tagged::null());
}

Tagged hakoArrayPop(Tagged self) {
  ArrayBox &array = *self.get<ArrayBox>();
  Tagged last = Tagged::null();
  if (array.size > 0)
    std::swap(last, array.elements[--array.size]);
  return last;
}

Tagged hakoArrayIndexOf(Tagged self, Tagged wanted) {
  Elements elements(self);
  Tagged *found =
      std::find_if(elements.begin(), elements.end(), [&](Tagged element) {
        return hakoEqual(element, wanted).payload;
      });
  return Tagged::integer(found == elements.end() ? -1
                                                 : found - elements.begin());
}

Tagged hakoArrayContains(Tagged self, Tagged wanted) {
  return Tagged::boolean(hakoArrayIndexOf(self, wanted).getInteger() >= 0);
}

Tagged hakoArrayJoin(Tagged self, Tagged separator) {
  std::string text;
  for (Tagged &element : Elements(self)) {
    if (&element != Elements(self).begin())
      text += separator.getString();
    appendText(text, element);
  }
  return copyString(text);
}

Tagged hakoArraySlice(Tagged self, Tagged from, Tagged to) {
  const ArrayBox &array = *self.get<ArrayBox>();
  Tagged slice = hakoNewArray();
  for (int64_t index = std::max<int64_t>(from.getInteger(), 0);
       index < std::min(to.getInteger(), array.size); ++index)
    hakoArrayPush(slice, array.elements[index]);
  return slice;
}

Tagged hakoArraySort(Tagged self, Site site) {
  Elements elements(self);
  std::sort(elements.begin(), elements.end(), [&](Tagged a, Tagged b) {
    if (a.is(Int) && b.is(Int))
      return a.getInteger() < b.getInteger();
    // NaN goes last, which makes the order total.
    return hakoLess(a, b, site).payload ||
           (b.is(Float) && std::isnan(b.getFloat()) &&
            !std::isnan(a.getFloat()));
  });
  return Tagged::null();
}

Tagged hakoArrayReverse(Tagged self) {
  std::reverse(Elements(self).begin(), Elements(self).end());
  return Tagged::null();
}

Tagged hakoArrayClear(Tagged self) {
  std::fill(Elements(self).begin(), Elements(self).end(), Tagged::null());
  self.get<ArrayBox>()->size = 0;
  return Tagged::null();
}

} // namespace mlir::hako::runtime
