joinir_tool(joinir-test-types JoinIRTransforms)
