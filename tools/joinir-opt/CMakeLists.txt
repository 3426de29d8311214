joinir_tool(joinir-opt JoinIRPipelines)
