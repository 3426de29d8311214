joinir_tool(joinir-translate JoinIRImportHako)
