joinir_library(JoinIRTransforms JoinIRScanPlan JoinIRScanRecognize)
# Each large pass has a folder. They call one another, so they are one library.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
target_sources(JoinIRTransforms PRIVATE ${sources})
