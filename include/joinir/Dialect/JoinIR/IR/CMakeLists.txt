joinir_tablegen(JoinIRDialect.td
  JoinIRDialect.h.inc "-gen-dialect-decls -dialect=joinir"
  JoinIRDialect.cpp.inc "-gen-dialect-defs -dialect=joinir"
  JoinIRTypes.h.inc "-gen-typedef-decls -typedefs-dialect=joinir"
  JoinIRTypes.cpp.inc "-gen-typedef-defs -typedefs-dialect=joinir"
  JoinIRAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=joinir"
  JoinIRAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=joinir")
joinir_tablegen(JoinIRInterfaces.td
  JoinIRInterfaces.h.inc -gen-op-interface-decls
  JoinIRInterfaces.cpp.inc -gen-op-interface-defs)
joinir_tablegen(JoinIROps.td
  JoinIROps.h.inc -gen-op-decls
  JoinIROps.cpp.inc -gen-op-defs)
