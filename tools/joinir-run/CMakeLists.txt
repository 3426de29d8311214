joinir_tool(joinir-run JoinIRHakoExecution)
