joinir_tool(joinir-random-graphs)
