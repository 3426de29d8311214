joinir_tool(joinir-run JoinIRExecution)
