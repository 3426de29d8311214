include "joinir/Dialect/JoinIR/IR/JoinIROps.td"
