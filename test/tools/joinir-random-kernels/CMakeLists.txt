joinir_tool(joinir-random-kernels JoinIRExecution)
