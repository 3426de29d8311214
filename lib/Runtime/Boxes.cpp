//===- Boxes.cpp - Instances of the program's boxes -----------------------===//

#include "Internal.h"

#include <algorithm>

namespace mlir::hako::runtime {

Tagged hakoNewBox(Tagged number, Tagged fieldCount) {
  auto *fields =
      static_cast<Tagged *>(allocate(fieldCount.payload * sizeof(Tagged)));
  std::fill_n(fields, fieldCount.payload, Tagged::null());
  return Tagged::pointer(FirstBox - number.getInteger(), fields);
}

Tagged hakoStaticBox(Tagged number, Tagged fieldCount) {
  const Collection &boxes = *globals.staticBoxes.get<Collection>();
  while (boxes.size <= number.getInteger())
    hakoArrayPush(globals.staticBoxes, Tagged::null());
  Tagged &box = boxes.elements[number.payload];
  if (box.is(Null))
    box = hakoNewBox(number, fieldCount);
  return box;
}

std::string_view getBoxName(Tagged instance) {
  return Elements(globals.boxNames)
      .begin()[FirstBox - instance.head]
      .getString();
}

} // namespace mlir::hako::runtime
