add_library(JoinIRPlugin MODULE)
joinir_target(JoinIRPlugin JoinIRPipelines)
set_target_properties(JoinIRPlugin PROPERTIES PREFIX "")
