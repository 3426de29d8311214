joinir_tool(joinir-fuzz JoinIRExecution)
