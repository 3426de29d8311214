joinir_library(JoinIRPipelines
  JoinIRFromCFG JoinIRToCF JoinIRToSCF JoinIRToVector)
