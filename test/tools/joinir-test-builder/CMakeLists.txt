joinir_tool(joinir-test-builder JoinIRDialect)
