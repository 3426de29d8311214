//===- HakoOps.td - The ops of the hako dialect ---------------------------===//

#ifndef HAKO_OPS_TD
#define HAKO_OPS_TD

include "joinir/Dialect/Hako/IR/StringOps.td"
include "joinir/Dialect/Hako/IR/ValueOps.td"

#endif // HAKO_OPS_TD
