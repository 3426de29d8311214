joinir_tablegen(HakoOps.td
  HakoDialect.h.inc "-gen-dialect-decls -dialect=hako"
  HakoDialect.cpp.inc "-gen-dialect-defs -dialect=hako"
  HakoTypes.h.inc "-gen-typedef-decls -typedefs-dialect=hako"
  HakoTypes.cpp.inc "-gen-typedef-defs -typedefs-dialect=hako"
  HakoOps.h.inc -gen-op-decls
  HakoOps.cpp.inc -gen-op-defs)
