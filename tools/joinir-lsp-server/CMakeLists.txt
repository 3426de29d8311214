joinir_tool(joinir-lsp-server JoinIRPipelines)
